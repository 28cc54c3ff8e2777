import { join, resolve } from 'node:path'

/** A portable copy runs from a temporary folder, so it keeps its data beside the file that was started. */
export function dataFolder(env: NodeJS.ProcessEnv, appData: string): string {
  // Another portable app that starts Parley passes its own variables on.
  const portable =
    env.PORTABLE_EXECUTABLE_APP_FILENAME?.toLowerCase() === 'parley' && env.PORTABLE_EXECUTABLE_DIR
  return resolve(env.PARLEY_HOME || (portable ? join(portable, 'Parley data') : join(appData, 'Parley')))
}

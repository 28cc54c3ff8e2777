import { app } from 'electron'
import { createHost, type Host } from '../host'
import { claimDataFolder, electronPorts } from './ports'

/** The host with the app's keychain and network, and no window. */
export async function openHeadlessHost(programFolder: string): Promise<Host> {
  const home = claimDataFolder()
  app.dock?.hide()
  await app.whenReady()
  return createHost({ ...electronPorts(home, programFolder), answeredBy: 'command-line' })
}

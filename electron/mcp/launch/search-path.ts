import { spawn } from 'node:child_process'
import { posix, win32 } from 'node:path'
import { watchTree } from './watchdog'

const SHELL_TIME_LIMIT = 5000
const MARK = '__PARLEY_PATH__'

export const pathsOf = (platform: NodeJS.Platform) => (platform === 'win32' ? win32 : posix)

/** Where installers put runtimes. A runtime installed while the app is open is found here without a restart. */
const USUAL_FOLDERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: [
    '~/.local/bin',
    '/opt/homebrew/bin',
    '/usr/local/bin',
    '~/.cargo/bin',
    '~/.bun/bin',
    '~/.volta/bin',
  ],
  linux: ['~/.local/bin', '/home/linuxbrew/.linuxbrew/bin', '/usr/local/bin', '~/.cargo/bin', '~/.bun/bin'],
  win32: ['~\\.local\\bin', '~\\AppData\\Roaming\\npm', 'C:\\Program Files\\nodejs', '~\\.bun\\bin'],
}

export function searchPath(platform: NodeJS.Platform, home: string, paths: (string | undefined)[]): string {
  const { delimiter } = pathsOf(platform)
  const usual = (USUAL_FOLDERS[platform] ?? []).map((folder) => folder.replace(/^~/, () => home))
  const folders = [...paths.flatMap((path) => path?.split(delimiter) ?? []), ...usual]
  return [...new Set(folders.filter(Boolean))].join(delimiter)
}

/** A program started from a terminal already has the shell's PATH, and so has every program on Windows. */
export const lacksLoginPath = (platform: NodeJS.Platform, host: NodeJS.ProcessEnv) =>
  platform !== 'win32' && !host.TERM

/** Gives `undefined` when the shell is missing, broken or too slow. */
export function readLoginPath(
  host: NodeJS.ProcessEnv,
  timeLimit = SHELL_TIME_LIMIT,
): Promise<string | undefined> {
  const before = Date.now()
  // Interactive, because nvm lives in the rc file. `printenv`, because fish would print its PATH as a list.
  const shell = spawn(host.SHELL || '/bin/sh', ['-ilc', `echo ${MARK}; printenv PATH; echo ${MARK}`], {
    env: { ...host, ELECTRON_RUN_AS_NODE: undefined, DISABLE_AUTO_UPDATE: 'true' },
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
  })
  const endTree =
    shell.pid === undefined ? undefined : watchTree({ pid: shell.pid, born: [before, Date.now()] })
  return new Promise<string | undefined>((resolve) => {
    let output = ''
    const timer = setTimeout(finish, timeLimit)
    function finish(path?: string) {
      clearTimeout(timer)
      shell.stdout.destroy()
      resolve(path)
    }
    shell.stdout.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-100_000)
      const [, path, after] = output.split(MARK)
      if (after !== undefined) finish(path?.trim())
    })
    shell.on('error', () => finish()).on('close', () => finish())
  }).finally(() => void endTree?.())
}

import { stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, delimiter, dirname, join, resolve } from 'node:path'
import { BUNDLED_COMMAND_PREFIX } from '@shared/built-in'
import { OWN_NODE } from '@shared/install'
import { ProblemError } from '@shared/problem'
import type { LocalEntry } from '@shared/server-entry'
import type { ServerPorts } from '../ports'
import { resolveCommand, type Command } from './command'
import { childEnvironment, type Environment } from './environment'
import { lacksLoginPath, readLoginPath, searchPath } from './search-path'

export interface Launch extends Command {
  env: Environment
  cwd: string
}

let loginPath: Promise<string | undefined> | undefined

const inspect = (path: string) => stat(path).catch(() => undefined)
const isFile = async (path: string) => (await inspect(path))?.isFile() ?? false

export const workingFolder = (entry: LocalEntry) => resolve(homedir(), entry.cwd ?? '')

// Commander and yargs see Electron and, unless told this, take the script's path for its first argument.
const AS_PLAIN_NODE = ['--import', 'data:text/javascript,process.defaultApp=true']

async function bundledScript(command: string, { bundledFolder }: ServerPorts): Promise<string> {
  const script = join(bundledFolder, `${basename(command.slice(BUNDLED_COMMAND_PREFIX.length))}.js`)
  if (!(await isFile(script))) throw new ProblemError({ code: 'server-not-bundled', values: { command } })
  return script
}

async function withFullPath(entry: LocalEntry): Promise<NodeJS.ProcessEnv> {
  const { platform, env } = process
  const wantsLoginPath = entry.env?.PATH === undefined && lacksLoginPath(platform, env)
  const login = wantsLoginPath ? await (loginPath ??= readLoginPath(env)) : undefined
  return { ...env, PATH: searchPath(platform, homedir(), [login, env.PATH]) }
}

export async function planLaunch(entry: LocalEntry, ports: ServerPorts): Promise<Launch> {
  const { platform } = process
  const { command, args = [] } = entry
  const cwd = workingFolder(entry)
  // Checked first, because spawning would blame the program for it.
  if (!(await inspect(cwd))?.isDirectory()) {
    throw new ProblemError({ code: 'server-folder-missing', values: { path: cwd } })
  }

  if (command.startsWith(BUNDLED_COMMAND_PREFIX)) {
    const leading = command === OWN_NODE ? AS_PLAIN_NODE : [await bundledScript(command, ports)]
    // Our own servers start no other program, and so need not wait for the login shell.
    const host = command === OWN_NODE ? await withFullPath(entry) : process.env
    const env = childEnvironment(platform, host, ports.network(), {
      ...entry.env,
      ELECTRON_RUN_AS_NODE: '1',
    })
    return { file: process.execPath, args: [...leading, ...args], env, cwd }
  }

  const env = childEnvironment(platform, await withFullPath(entry), ports.network(), entry.env)
  const resolved = await resolveCommand({ file: command, args }, { platform, env, cwd, isFile })
  // npx runs whichever `node` comes first, which must be the one it was installed with.
  if (/^(node|npm|npx)(\.\w+)?$/i.test(basename(resolved.file))) {
    env.PATH = [dirname(resolved.file), env.PATH].filter(Boolean).join(delimiter)
  }
  return { ...resolved, env, cwd }
}

import escape from 'cross-spawn/lib/util/escape.js'
import { ProblemError } from '@shared/problem'
import { splitWords } from '../../config/syntax/shell-words'
import { runtimeMissing } from '../doctor/runtimes'
import type { Environment } from './environment'
import { pathsOf } from './search-path'

export interface Command {
  file: string
  args: string[]
}

export interface Place {
  platform: NodeJS.Platform
  /** As `childEnvironment` gives it: on Windows the names are in capitals. */
  env: Environment
  cwd: string
  isFile(path: string): Promise<boolean>
}

const WINDOWS_PROGRAM = /\.(com|exe|bat|cmd)$/i
const CMD = /(^|[\\/])cmd(\.exe)?$/i
const CMD_BUILT_IN = /^(call|cd|chcp|set|start)(\s|$)/i
const NEEDS_CMD = /^(&|\|\|?|\d?>>?(nul|&\d)?|<)$|&&|%\w+%/i

function fileNames(name: string, { platform, env }: Place): string[] {
  if (platform !== 'win32') return [...new Set([name, name.replace(WINDOWS_PROGRAM, '')])]
  if (WINDOWS_PROGRAM.test(name)) return [name]
  // Never the bare name: beside npx.cmd lies a shell script called npx, which Windows cannot run.
  const extensions = (env.PATHEXT ?? '.COM;.EXE;.BAT;.CMD').toLowerCase().split(';')
  return extensions
    .filter((extension) => WINDOWS_PROGRAM.test(extension))
    .map((extension) => name + extension)
}

async function locate(name: string, place: Place): Promise<string | undefined> {
  const paths = pathsOf(place.platform)
  const folders = paths.basename(name) === name ? (place.env.PATH ?? '').split(paths.delimiter) : ['.']
  for (const folder of folders.filter(Boolean)) {
    for (const fileName of fileNames(name, place)) {
      const file = paths.resolve(place.cwd, folder.replace(/^"(.*)"$/, '$1'), fileName)
      if (await place.isFile(file)) return file
    }
  }
  return undefined
}

/** `command` may be a path with spaces, a whole command line, or both. The longest reading is tried first. */
function readings({ file, args }: Command): Command[] {
  const line = file.trim()
  const cuts = [...line.matchAll(/\s+/g)].slice(0, 8).map((gap) => gap.index)
  const [first = line, ...rest] = splitWords(line)
  return [
    ...[line.length, ...cuts.toReversed()].map((cut) => ({
      file: line.slice(0, cut),
      args: [...splitWords(line.slice(cut)), ...args],
    })),
    { file: first, args: [...rest, ...args] },
  ]
}

/** The command inside `cmd /c …`, unless it needs what only cmd.exe can do. */
function unwrapCmd({ file, args }: Command, platform: NodeJS.Platform): Command | undefined {
  const start = args.findIndex((argument) => !/^\/[dqs]$/i.test(argument))
  const [flag = '', inner, ...rest] = args.slice(start)
  // Git Bash rewrites `/c` to `C:/` on its way into a config.
  if (!CMD.test(file) || !/^(\/[ck]|c:\/)$/i.test(flag) || !inner) return undefined
  const needsCmd =
    CMD_BUILT_IN.test(inner) || [...splitWords(inner), ...rest].some((word) => NEEDS_CMD.test(word))
  return platform === 'win32' && needsCmd ? undefined : { file: inner, args: rest }
}

/** Finds the program on disk, or throws a problem that says how to get it. */
export async function resolveCommand(command: Command, place: Place): Promise<Command> {
  const candidates = readings(command)
  for (const candidate of candidates) {
    const inner = unwrapCmd(candidate, place.platform)
    if (inner) return resolveCommand(inner, place)
    const file = await locate(candidate.file, place)
    if (file) return { file, args: candidate.args }
  }
  const program = candidates.at(-1)?.file ?? command.file
  const isPath = /[\\/]/.test(program)
  throw new ProblemError(
    isPath
      ? { code: 'server-program-missing', values: { path: command.file } }
      : runtimeMissing(program, place.platform),
  )
}

/** Windows starts a batch file only through cmd.exe, which has quoting rules of its own. */
export function spawnable(command: Command, { platform, env }: Pick<Place, 'platform' | 'env'>) {
  if (platform !== 'win32' || !/\.(bat|cmd)$/i.test(command.file)) return { ...command, verbatim: false }
  if (command.args.some((argument) => /[\r\n]/.test(argument))) {
    throw new ProblemError({ code: 'server-argument-line-break' })
  }
  const line = [escape.batchCommand(command.file), ...command.args.map((word) => escape.batchArgument(word))]
  const args = ['/d', '/e:on', '/v:off', '/s', '/c', `"${line.join(' ')}"`]
  return { file: env.COMSPEC ?? 'cmd.exe', args, verbatim: true }
}

/** For people to read. Nothing is escaped, so that a secret stays in the form that masking knows. */
export const describeCommand = ({ file, args }: Command) =>
  [file, ...args].map((word) => (/^\S+$/.test(word) ? word : `"${word}"`)).join(' ')

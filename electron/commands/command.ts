import { explain, type Problem } from '@shared/problem'
import type { Host } from '../host'

export interface CommandResult {
  output: unknown
  ok: boolean
}

/** `host` opens the data folder on first use. No server starts until the command says which. */
export type Command = (args: string[], host: () => Promise<Host>) => Promise<CommandResult>

export function describe(problem: Problem) {
  return { code: problem.code, ...explain(problem, 'en'), detail: problem.detail }
}

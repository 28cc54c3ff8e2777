import { appProblems } from './text/app-problems'
import { attachmentProblems } from './text/attachment-problems'
import { configProblems } from './text/config-problems'
import { contextProblems } from './text/context-problems'
import { mcpAppProblems } from './text/mcp-app-problems'
import { builtInProblems } from './text/built-in-problems'
import { installProblems } from './text/install-problems'
import { modelProblems } from './text/model-problems'
import { fill, type Explanations, type Language, type Values } from './text/phrase'
import { protocolProblems } from './text/protocol-problems'
import { serverProblems } from './text/server-problems'
import { signInProblems } from './text/sign-in-problems'
import { storageProblems } from './text/storage-problems'
import { transferProblems } from './text/transfer-problems'

const explanations = {
  ...appProblems,
  ...attachmentProblems,
  ...configProblems,
  ...contextProblems,
  ...mcpAppProblems,
  ...builtInProblems,
  ...installProblems,
  ...modelProblems,
  ...protocolProblems,
  ...serverProblems,
  ...signInProblems,
  ...storageProblems,
  ...transferProblems,
}

export type ProblemCode = keyof typeof explanations

/** A failure or a warning as a value, so that it can cross IPC, be stored and be shown in either language. */
export interface Problem {
  code: ProblemCode
  values?: Values
  /** Somebody else's words, such as a provider's error body. Never translated. */
  detail?: string
}

export function explain(problem: Problem, language: Language): { cause: string; fix?: string } {
  // A stored problem can carry a code that this release no longer has.
  const { cause, fix }: Explanations[string] = explanations[problem.code] ?? explanations.unexpected
  return { cause: fill(cause, language, problem.values), fix: fix && fill(fix, language, problem.values) }
}

export class ProblemError extends Error {
  readonly problem: Problem

  constructor(problem: Problem, options?: ErrorOptions) {
    super([explain(problem, 'en').cause, problem.detail].filter(Boolean).join(' '), options)
    this.problem = problem
  }
}

export function toProblem(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem
  return { code: 'unexpected', detail: error instanceof Error ? error.message : String(error) }
}

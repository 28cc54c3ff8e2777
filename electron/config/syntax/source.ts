import type { LocatedProblem } from '@shared/config'
import { ProblemError, toProblem, type ProblemCode } from '@shared/problem'
import type { Values } from '@shared/text/phrase'

export interface Span {
  from: number
  to: number
}

export class LocatedError extends ProblemError {
  declare readonly problem: LocatedProblem
}

/** A text being read, and what has been noticed in it. */
export interface Source {
  text: string
  notes: LocatedProblem[]
  lineAt(offset: number): number
  locate(span: Span, code: ProblemCode, values?: Values): LocatedProblem
  error(span: Span, code: ProblemCode, values?: Values): LocatedError
  note(span: Span, code: ProblemCode, values?: Values): void
}

const MAX_NOTES = 1000

/** These tend to be on every line, where one mention says enough. */
const MENTIONED_ONCE = new Set<ProblemCode>([
  'repair-comment',
  'repair-quotes',
  'repair-fullwidth',
  'repair-invisible',
  'repair-unquoted',
  'repair-margin',
])

export function createSource(text: string): Source {
  const notes: LocatedProblem[] = []
  const mentioned = new Set<string>()
  let lineEnds: number[] | undefined

  function lineAt(offset: number): number {
    lineEnds ??= Array.from(text.matchAll(/\r\n?|\n/g), ({ index }) => index)
    let [low, high] = [0, lineEnds.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((lineEnds[middle] ?? Infinity) < offset) low = middle + 1
      else high = middle
    }
    return low + 1
  }

  function locate({ from, to }: Span, code: ProblemCode, values?: Values): LocatedProblem {
    const line = lineAt(from)
    return { code, values: { ...values, line }, line, from, to }
  }

  return {
    text,
    notes,
    lineAt,
    locate,
    error: (span, code, values) => new LocatedError(locate(span, code, values)),
    note(span, code, values) {
      // However noisy a text is, each approval that it loses is still named.
      if (notes.length >= MAX_NOTES && code !== 'key-approval') return
      const identity = MENTIONED_ONCE.has(code) ? code : JSON.stringify([code, lineAt(span.from), values])
      if (mentioned.has(identity)) return
      mentioned.add(identity)
      notes.push(locate(span, code, values))
    },
  }
}

/** The result of `read`, or the located problem that stopped it. */
export function attempt<Value>(
  read: () => Value,
): { value: Value; problem?: undefined } | { problem: LocatedProblem } {
  try {
    return { value: read() }
  } catch (error) {
    if (error instanceof LocatedError) return { problem: error.problem }
    throw error
  }
}

/** A problem with the text as a whole is placed at its start. */
export const toLocatedProblem = (error: unknown): LocatedProblem =>
  error instanceof LocatedError ? error.problem : { ...toProblem(error), line: 1, from: 0, to: 0 }

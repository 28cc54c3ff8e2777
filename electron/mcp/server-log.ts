import { stripVTControlCharacters } from 'node:util'
import { mapStrings } from '@shared/json-text'
import { explain, type Problem } from '@shared/problem'
import type { LogLine } from '@shared/server'

const MAX_LINES = 1000
const MAX_LINE_LENGTH = 2000

export type Log = (source: LogLine['source'], text: string) => void

/** Masks before cutting, because half a secret would not be recognised. */
function tidy(text: string, mask: (text: string) => string): string {
  const masked = mask(stripVTControlCharacters(text.slice(0, 32 * MAX_LINE_LENGTH))).trimEnd()
  if (masked.length <= MAX_LINE_LENGTH) return masked
  // A plain slice would keep the whole of the long text alive.
  return structuredClone(`${masked.slice(0, MAX_LINE_LENGTH)}…`)
}

export class ServerLog {
  readonly #mask: (text: string) => string
  #lines: LogLine[] = []
  #count = 0

  constructor(mask: (text: string) => string) {
    this.#mask = mask
  }

  get lastIndex(): number {
    return this.#count
  }

  readonly write: Log = (source, raw) => this.#add({ source, text: tidy(raw, this.#mask) })

  /** Adds a line of Parley's own, which the window shows in its language. */
  report({ code, values = {} }: Problem): void {
    const problem = { code, values: mapStrings(values, (text) => tidy(text, this.#mask)) }
    this.#add({ source: 'host', text: explain(problem, 'en').cause, problem })
  }

  #add(line: Omit<LogLine, 'index' | 'at'>): void {
    if (!line.text) return
    this.#lines.push({ index: ++this.#count, at: Date.now(), ...line })
    if (this.#lines.length >= 2 * MAX_LINES) this.#lines = this.#lines.slice(-MAX_LINES)
  }

  after(index = 0): LogLine[] {
    return this.#lines.slice(-MAX_LINES).filter((line) => line.index > index)
  }

  tail(source: LogLine['source'], afterIndex: number): string {
    const lines = this.after(afterIndex).filter((line) => line.source === source)
    return lines
      .slice(-40)
      .map((line) => line.text)
      .join('\n')
  }
}

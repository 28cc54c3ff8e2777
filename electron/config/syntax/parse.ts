import type { ProblemCode } from '@shared/problem'
import type { Source, Span } from './source'
import { readString, withoutInvisible } from './strings'
import { readTokens, type Token } from './tokens'
import type { ArrayNode, Item, Member, Node, ObjectNode } from './tree'

export const MAX_DEPTH = 64

const LITERAL = /^(?:true|false|null|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)$/
const PYTHON_LITERALS: Record<string, string> = { True: 'true', False: 'false', None: 'null' }

/**
 * JSON as people type it. Odd characters, comments and trailing commas are always accepted. Faults of
 * structure are mended only when `mend` is set, which is for text that a person reviews before it is used.
 */
class Parser {
  readonly comments: Span[] = []
  readonly #source: Source
  readonly #mend: boolean
  readonly #read: () => Token
  #last: Token
  #following: Token | undefined
  token: Token

  constructor(source: Source, start: number, mend: boolean) {
    this.#source = source
    this.#mend = mend
    this.#read = readTokens(source, start, this.comments, mend)
    this.token = this.#last = this.#read()
  }

  #at(...kinds: string[]): boolean {
    return kinds.includes(this.token.kind)
  }

  #take(): Token {
    const taken = (this.#last = this.token)
    if (taken.kind.length === 1 && taken.kind !== taken.text) this.#source.note(taken, 'repair-fullwidth')
    this.token = this.#following ?? this.#read()
    this.#following = undefined
    return taken
  }

  unexpected(opened: Span = this.token): Error {
    const { token } = this
    const source = this.#source
    if (this.#at('end'))
      return source.error(this.#last, 'config-ends-early', { opened: source.lineAt(opened.from) })
    if (this.#at('openComment')) return source.error(token, 'config-open-comment')
    if (this.#at('openString')) {
      const isLast = !/\S/.test(source.text.slice(token.to))
      return source.error(token, isLast ? 'config-ends-in-string' : 'config-open-string')
    }
    // A whole string could be a secret, and problems are logged.
    return source.error(token, 'config-unexpected', { found: `“${token.text.slice(0, 8)}”` })
  }

  #mendOrFail(repair: ProblemCode) {
    if (!this.#mend) throw this.unexpected()
    this.#source.note(this.token, repair)
  }

  #string(): string {
    const token = this.#take()
    if (!token.text.startsWith('"') || !token.text.endsWith('"')) this.#source.note(token, 'repair-quotes')
    const { value, note, badEscape } = readString(token.text.slice(1, -1))
    if (badEscape) throw this.#source.error(token, 'config-bad-escape', { found: badEscape })
    if (note) this.#source.note(token, note)
    return value
  }

  #word(): Node {
    const text = Object.hasOwn(PYTHON_LITERALS, this.token.text)
      ? PYTHON_LITERALS[this.token.text]
      : undefined
    const quoted = !text && !LITERAL.test(this.token.text)
    if (quoted) this.#mendOrFail('repair-unquoted')
    const { from, to, text: typed } = this.#take()
    if ((text ?? typed) === 'null') return { kind: 'null', from, to }
    return { kind: 'text', text: typed, quoted, from, to }
  }

  value(depth: number, parent?: Span): Node {
    const { from, to } = this.token
    if (this.#at('string')) return { kind: 'text', text: this.#string(), quoted: true, from, to }
    if (this.#at('word')) return this.#word()
    if (!this.#at('{', '[')) throw this.unexpected(parent)
    if (depth >= MAX_DEPTH) throw this.#source.error(this.token, 'config-too-deep')
    return this.#at('{') ? this.#object(depth + 1) : this.#array(depth + 1)
  }

  #separator(item: Item | undefined, closer: string, parent: Span) {
    if (this.#at(',')) {
      const comma = this.#take()
      if (item) item.comma = comma.from
      while (this.#mend && this.#at(',')) this.#source.note(this.#take(), 'repair-extra-comma')
      if (this.#mend && this.#at(closer)) this.#source.note(comma, 'repair-extra-comma')
      return
    }
    if (this.#at(closer, 'end') || (this.#mend && this.#at('ellipsis'))) return
    // Values that touch, or bare words side by side, are one value with a stray mark or space in it.
    const touches = this.#last.to === this.token.from && !['}', ']'].includes(this.#last.kind)
    const startsItem =
      this.#at('string', '{') || (closer === '}' ? this.#atMember() : LITERAL.test(this.token.text))
    if (touches || !startsItem) throw this.unexpected(parent)
    if (!this.#mend) throw this.#source.error(this.token, 'config-missing-comma')
    this.#source.note(this.#last, 'repair-missing-comma')
  }

  #array(depth: number): ArrayNode {
    const opener = this.#take()
    const items: Item[] = []
    while (!this.#at(']')) {
      const value = this.value(depth, opener)
      items.push({ from: value.from, to: value.to, value })
      this.#separator(items.at(-1), ']', opener)
    }
    return { kind: 'array', items, from: opener.from, to: this.#take().to }
  }

  #atMember(): boolean {
    return this.#at('string', 'word') && (this.#following ??= this.#read()).kind === ':'
  }

  #member(depth: number, parent: Span): Member {
    if (!this.#at('string') && !this.#atMember()) throw this.unexpected(parent)
    const { from, to, text } = this.token
    if (this.#at('word')) this.#source.note(this.token, 'repair-unquoted')
    const visible = withoutInvisible(text)
    if (visible !== text) this.#source.note(this.token, 'repair-invisible')
    this.token = { ...this.token, text: visible }
    const key = this.#at('word') ? this.#take().text : this.#string()
    if (this.#at('end')) throw this.unexpected(parent)
    if (!this.#at(':'))
      throw this.#source.error({ from, to }, 'config-missing-colon', { key: key.slice(0, 40) })
    this.#take()
    const value = this.value(depth, parent)
    return { key, keySpan: { from, to }, value, from, to: value.to }
  }

  #object(depth: number): ObjectNode {
    const opener = this.#take()
    const items: Member[] = []
    while (!this.#at('}')) {
      if (this.#mend && this.#at('end') && items.length > 0) {
        return { kind: 'object', items, from: opener.from, to: this.#last.to, cut: true }
      }
      if (this.#at('ellipsis', ',')) {
        this.#mendOrFail(this.#at(',') ? 'repair-extra-comma' : 'repair-ellipsis')
        this.#take()
        continue
      }
      if (this.#at('{')) {
        // A whole config, pasted where one entry belongs.
        this.#mendOrFail('repair-braces')
        const inner = this.value(depth)
        if (inner.kind !== 'object' || inner.cut) throw this.unexpected(inner)
        for (const member of inner.items) items.push(member)
      } else items.push(this.#member(depth, opener))
      this.#separator(items.at(-1), '}', opener)
    }
    return { kind: 'object', items, from: opener.from, to: this.#take().to }
  }

  /** Members without braces around them, for as long as they go on. */
  fragment(): ObjectNode {
    const first = this.token
    const items: Member[] = []
    do {
      items.push(this.#member(1, first))
      while (this.#at(',', 'ellipsis')) this.#take()
      // A line that only starts like a member must not pass for the end of the fragment.
      const stoppedShort = this.#at('openString') || (this.#at('string') && !this.#atMember())
      if (stoppedShort && this.token.text.startsWith('"') && this.#last.kind === ',') this.#member(1, first)
    } while (this.#atMember() && (this.#at('string') || (first.kind === 'word' && this.#last.kind === ',')))
    return { kind: 'object', items, from: first.from, to: this.#last.to }
  }
}

export interface Document {
  /** Absent when the text holds only spaces and comments. */
  root?: Node
  comments: Span[]
}

/** Parses a whole file, which must be one complete value. */
export function parseDocument(source: Source): Document {
  const parser = new Parser(source, 0, false)
  const atEnd = () => parser.token.text === ''
  const refuse = () =>
    source.error(parser.token, 'config-unexpected', { found: `“${parser.token.text.slice(0, 8)}”` })
  if (parser.token.kind === 'end' && !atEnd()) throw refuse()
  const root = atEnd() ? undefined : parser.value(0)
  if (!atEnd()) throw refuse()
  return { root, comments: parser.comments }
}

/** Parses the object, or run of members, that starts at `start`. `end` is where other text resumes. */
export function parseSnippet(source: Source, start: number): { root: Node; end: number } {
  const parser = new Parser(source, start, true)
  const braced = parser.token.kind === '{'
  const root = braced ? parser.value(0) : parser.fragment()
  if (!braced || (root.kind === 'object' && root.cut))
    source.note({ from: start, to: start + 1 }, 'repair-braces')
  const [comment] = parser.comments
  if (comment && comment.from < root.to) source.note(comment, 'repair-comment')
  // What was read ahead is not read again, which keeps a text full of snippets linear.
  const { kind, from, to } = parser.token
  return { root, end: kind === 'openString' || kind === 'openComment' ? to : from }
}

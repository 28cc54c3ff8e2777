import moo from 'moo'
import type { Source, Span } from './source'
import { INVISIBLE, PATH_START } from './strings'

export interface Token extends Span {
  kind: string
  text: string
}

/** Insides of character classes. */
export const BLANK = String.raw` \t\v\f\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000${INVISIBLE}`
export const QUOTES = `"“”„‟＂″'‘’`

const DOUBLE = '"“”„‟＂″'
const GAP = `[${BLANK}]*`
const COMMENT_START = '//|/\\*|#'
/** A quotation mark closes a string if what follows it can follow a string. */
const CLOSES = `(?=${GAP}(?:$|[:：\\]}］｝]|${COMMENT_START}|[,，、]${GAP}(?:$|[${QUOTES}\\[\\]{}［］｛｝/#\\w.-]))|[${BLANK}]+[${QUOTES}])`

const escapedUpTo = (stop: string) => String.raw`[^${stop}\\\r\n]*(?:\\.[^${stop}\\\r\n]*)*`
const upToFirst = (stop: string) => String.raw`(?:[^${stop}\\\r\n]|\\.){0,8000}?`

const rules = {
  space: { match: new RegExp(`[\\r\\n${BLANK}]+`), lineBreaks: true },
  comment: { match: /\/\/.*|#.*|\/\*[^]*?\*\//, lineBreaks: true },
  // What a quoted reply or a diff puts before each line.
  margin: /^[>+]/,
  openComment: { match: /\/\*[^]*/, lineBreaks: true },
  // A code fence ends the snippet, whatever is still open.
  end: /```|~~~/,
  string: [
    // An editor curls a key's closing mark and its value's opening one, and leaves the outer two straight.
    `"[\\w-]+[“”](?=${GAP}[:：]${GAP}[“[{])`,
    // In a Windows path, a backslash before the closing mark belongs to the path.
    `[${DOUBLE}]${PATH_START}[^${DOUBLE}\\r\\n]*[${DOUBLE}]${CLOSES}`,
    `"${escapedUpTo('"')}"${CLOSES}`,
    `[${DOUBLE}]${upToFirst('"')}[${DOUBLE}]${CLOSES}`,
    `"${escapedUpTo('"')}"`,
    `'${PATH_START}[^'\\r\\n]*'${CLOSES}`,
    `['‘’]${upToFirst("'")}['‘’]${CLOSES}`,
  ].map((pattern) => new RegExp(pattern)),
  openString: new RegExp(`[${QUOTES}].*`),
  '{': /[{｛]/,
  '}': /[}｝]/,
  '[': /[[［【]/,
  ']': /[\]］】]/,
  ':': /[:：]/,
  ',': /[,，、]/,
  ellipsis: /(?:\.{3,}|…+)[^"{}[\],\r\n]*/,
  word: /<[^<>"\r\n]{1,100}>|[\w$+.@\u4e00-\u9fff-]+/,
  other: { match: /[^]/, lineBreaks: true },
}

const lexer = moo.compile(rules)

/** Reads tokens from `start` on, passing over spaces and comments. Only the latest reader may be used. */
export function readTokens(source: Source, start: number, comments: Span[], mend: boolean): () => Token {
  lexer.reset(source.text.slice(start))
  return () => {
    for (let next = lexer.next(); next; next = lexer.next()) {
      const { type: kind = 'other', text, offset } = next
      const token = { kind, text, from: start + offset, to: start + offset + text.length }
      if (kind === 'comment') comments.push(token)
      else if (kind === 'margin' && mend) source.note(token, 'repair-margin')
      else if (kind !== 'space') return token
      else if (/[^ \t\r\n]/.test(text)) {
        const from = token.from + text.search(/[^ \t\r\n]/)
        source.note({ from, to: from + 1 }, 'repair-invisible')
      }
    }
    return { kind: 'end', text: '', from: source.text.length, to: source.text.length }
  }
}

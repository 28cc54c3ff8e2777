import type { ProblemCode } from '@shared/problem'

/** The inside of a character class: soft hyphen, zero-width characters, direction marks and the BOM. */
export const INVISIBLE = String.raw`\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff`

const FLAG = String.raw`(?:--?[\w-]+=)?`
const ROOT = String.raw`(?:[A-Za-z]:|\.\.?|~|%\w+%|\$\{[\w:]+\})`
const SINGLE = String.raw`${FLAG}(?:${ROOT}|\\\\(?:[\w.$\u4e00-\u9fff-]{2,}|[.?]))\\(?!\\)`
const DOUBLED = String.raw`${FLAG}(?:${ROOT}|\\\\)\\\\`

export const PATH_START = `(?:${SINGLE}|${DOUBLED})`

const startsSingle = new RegExp(`^${SINGLE}`)
const startsDoubled = new RegExp(`^${DOUBLED}`)
const invisible = new RegExp(`[${INVISIBLE}]`, 'g')
const strayAtEdge = new RegExp(`^[${INVISIBLE}]*[!-~]+[${INVISIBLE}]*$`)
const holdsPath = /(?<![a-z])[a-z]:\\|^[\p{L}\p{N}_.@-]+\\[\p{L}\p{N}_. @\\-]+$/iu

const ESCAPE = /\\(?:u[\da-fA-F]{4}|.|$)/g
const ESCAPES: Record<string, string> = {
  '"': '"',
  "'": "'",
  '\\': '\\',
  '/': '/',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
}

export const withoutInvisible = (text: string) => text.replace(invisible, '')

const unescape = (escape: string) =>
  escape.length === 6 ? String.fromCharCode(Number.parseInt(escape.slice(2), 16)) : ESCAPES[escape.slice(1)]

interface Reading {
  value: string
  note?: ProblemCode
  badEscape?: string
}

function readEscapes(raw: string): Reading {
  if (!raw.includes('\\')) return { value: raw }
  // A quotation mark cannot be part of a path, so a backslash before one is an escape.
  if (startsSingle.test(raw) && !/^[^\\]*\\"/.test(raw)) {
    return { value: raw.replaceAll('\\"', '"'), note: 'repair-backslashes' }
  }
  const isPath = startsDoubled.test(raw)
  let kept: string | undefined
  const value = raw.replace(ESCAPE, (escape) => {
    const character = isPath && /^\\[^u"\\]/.test(escape) ? undefined : unescape(escape)
    if (character === undefined) kept ??= escape
    return character ?? escape
  })
  if (kept === undefined) return { value }
  if (isPath) return { value, note: 'repair-backslashes' }
  if (holdsPath.test(raw)) return { value: raw.replace(/\\(["\\])/g, '$1'), note: 'repair-backslashes' }
  return { value, badEscape: kept }
}

/** Reads what stands between the quotation marks. Windows paths are taken as typed; the rest follows JSON. */
export function readString(raw: string): Reading {
  const visible = withoutInvisible(raw)
  if (visible === raw) return readEscapes(raw)
  // Around a key or a package name they come from copying. Within other text they may be meant.
  if (strayAtEdge.test(raw)) return { note: 'repair-invisible', ...readEscapes(visible) }
  return { note: 'note-invisible', ...readEscapes(raw) }
}

const toEscape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`

/** Plain JSON that `readString` also reads back as `value`. */
export function writeString(value: string): string {
  const raw = JSON.stringify(value)
    .slice(1, -1)
    .replace(invisible, toEscape)
    .replace(/[\u2028\u2029]/g, toEscape)
  const couldMislead =
    new RegExp(`^${PATH_START}`).test(raw) && (/["“”„‟＂″]/.test(raw) || readString(raw).value !== value)
  if (!couldMislead) return `"${raw}"`
  return `"${toEscape(value)}${raw.slice(value.startsWith('\\') ? 2 : 1)}"`
}

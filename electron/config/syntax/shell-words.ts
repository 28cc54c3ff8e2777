import moo from 'moo'
import { INVISIBLE, withoutInvisible } from './strings'

const lexer = moo.compile({
  continuation: { match: /(?:[ \t\u00a0][`^]|\\)[ \t\u00a0]*(?:\r\n?|\n)/, lineBreaks: true },
  newline: { match: /[\r\n]/, lineBreaks: true },
  space: /[^\S\r\n\ufeff]/,
  invisible: new RegExp(`[${INVISIBLE}]`),
  double: {
    // A folder may end in a backslash, which then escapes nothing.
    match: /"(?:[A-Za-z]:|\.)\\[^"\r\n]*"(?=\s|$)|"[^"\\]*(?:\\[^][^"\\]*)*"/,
    lineBreaks: true,
  },
  single: { match: /'[^']*'/, lineBreaks: true },
  curly: /[“”][^“”\r\n]*[“”]|‘[^‘’\r\n]*’/,
  escaped: /\\[ "']/,
  placeholder: /<[^\s<>"'][^<>"'\r\n]{0,100}>/,
  operator: /&&|\|\|?|[;>]|\$\(/,
  text: /[\w./:@=-]+|[^\r\n]/,
})

const WINDOWS_PATH = /^(?:[A-Za-z]:|\.)\\/

export interface ShellLine {
  words: string[]
  /** How much of the text the line took up. */
  length: number
  /** The first piece of syntax, outside any word, that only a shell could carry out. */
  operator?: string
  unclosedQuote: boolean
}

/**
 * Splits the first command of `text` as a shell would, without expanding anything. Backslashes stay, because
 * of Windows paths, except before a space or a quotation mark.
 */
export function readShellLine(text: string): ShellLine {
  const line: ShellLine = { words: [], length: text.length, unclosedQuote: false }
  let word: string | undefined
  let wordStart = 0
  let comment = false
  const finishWord = () => {
    if (word !== undefined) line.words.push(word)
    word = undefined
  }
  for (const { type, text: piece, offset } of lexer.reset(text)) {
    if (word === undefined) wordStart = offset
    const endsFolder = /^\\\s/.test(piece) && WINDOWS_PATH.test(text.slice(wordStart, wordStart + 3))
    if (endsFolder) word += '\\'
    if (type === 'newline' || (endsFolder && type === 'continuation')) {
      line.length = offset
      break
    }
    comment ||= piece === '#' && word === undefined && /\s/.test(text.charAt(offset + 1))
    if (comment || type === 'invisible') continue
    if (type === 'space' || type === 'continuation' || endsFolder) finishWord()
    else if (type === 'escaped') word = (word ?? '') + piece.slice(1)
    else if (type === 'double')
      word = (word ?? '') + withoutInvisible(piece).slice(1, -1).replaceAll('\\"', '"')
    else if (type === 'single' || type === 'curly') word = (word ?? '') + piece.slice(1, -1)
    else {
      if (type === 'operator' && (word === undefined || piece === '$(')) line.operator ??= piece
      if (piece === '"' || (piece === "'" && word === undefined)) line.unclosedQuote = true
      word = (word ?? '') + piece
    }
  }
  finishWord()
  return line
}

export const splitWords = (text: string) => readShellLine(text.replace(/\\?\r?\n/g, ' ')).words

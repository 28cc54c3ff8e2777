import type { ServerEntry } from './server-entry'

/** Control, direction and zero-width characters would let a command look like another. */
const showHidden = (text: string) =>
  text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`)

function quote(word: string): string {
  if (word && !/[\s"'`&|;<>()*?]/.test(word)) return word
  if (!word.includes('"')) return `"${word}"`
  return word.includes("'") ? `"${word.replaceAll('"', '\\"')}"` : `'${word}'`
}

/** What an entry runs or connects to, for a person to read. It is never given to a shell. */
export function formatCommandLine(entry: ServerEntry): string {
  if (entry.transport !== 'stdio') return showHidden(entry.url)
  return showHidden([entry.command, ...(entry.args ?? [])].map(quote).join(' '))
}

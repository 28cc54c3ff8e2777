/** The first `length` code units of a text, or one fewer where that would end in half a character. */
export function wholeCharacters(text: string, length: number): string {
  return text.slice(0, (text.codePointAt(length - 1) ?? 0) > 0xffff ? length - 1 : length)
}

import { z } from 'zod'
import { wholeCharacters } from '@shared/whole-characters'

export const say = (text: string) => ({ content: [{ type: 'text' as const, text }] })

export const paging = {
  start: z.int().min(0).default(0).describe('The character to start at, to read on where a result was cut'),
  length: z.int().min(100).max(100_000).default(20_000).describe('The most characters to return'),
}

/** One part of a long text, which says how to get the next. */
export function partOf(text: string, { start, length }: { start: number; length: number }): string {
  if (start > 0 && start >= text.length) throw new Error(`The text has only ${text.length} characters.`)
  const part = wholeCharacters(text.slice(start), length)
  const end = start + part.length
  if (end === text.length) return part
  return `${part}\n\n[Cut at character ${end} of ${text.length}. Call again with start=${end} to read on.]`
}

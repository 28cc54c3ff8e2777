import type { Masker } from '../../config/mask'
import { isFields, MAX_DEPTH } from '../../plumbing/json'

/** This much is masked beyond a cut, because half a secret would not be recognised. */
const LONGEST_SECRET = 16_384

/** Charged for each member beside its text, since many small members are slower to copy than one long one. */
const MEMBER_COST = 24

/** Kept even when the room is used up, so that a frame always shows its id and its small fields. */
const SHORT_TEXT = 64
const SPARE_ROOM = 1000

export function maskedStart(text: string, length: number, mask: Masker['text']): string {
  if (text.length <= length + LONGEST_SECRET) return mask(text).slice(0, length).toWellFormed()
  const masked = mask(text.slice(0, length + LONGEST_SECRET))
  return masked.slice(0, -LONGEST_SECRET).slice(0, length).toWellFormed()
}

/** Masked JSON of about `room` characters at most. What is left out is never read, so its size costs nothing. */
export function excerpt(message: unknown, room: number, masker: Masker): { text: string; isCut?: true } {
  let isCut: true | undefined

  function leaveOut(what: string): string {
    isCut = true
    room -= what.length + 2 * MEMBER_COST
    return `…[${what} left out]`
  }

  function clipText(text: string): string {
    // Half of the room, so that one long text leaves some for what follows it.
    const length = Math.max(SHORT_TEXT, Math.floor(room / 2))
    room -= Math.min(text.length, length)
    if (text.length <= length) return text
    return maskedStart(text, length, masker.text) + leaveOut(`${text.length - length} characters`)
  }

  function clipList(items: unknown[], depth: number): unknown[] {
    const kept: unknown[] = []
    while (kept.length < items.length && room > 0) kept.push(clip(items[kept.length], depth))
    return kept.length < items.length ? [...kept, leaveOut(`${items.length - kept.length} items`)] : kept
  }

  function clipFields(fields: Record<string, unknown>, depth: number) {
    const kept: [string, unknown][] = []
    for (const key in fields) {
      if (room <= -SPARE_ROOM) {
        kept.push(['…', leaveOut('more fields')])
        break
      }
      kept.push([masker.text(clipText(key)), clip(fields[key], depth)])
    }
    return Object.fromEntries(kept)
  }

  function clip(value: unknown, depth: number): unknown {
    room -= MEMBER_COST
    if (typeof value === 'string') return clipText(value)
    // A secret made of digits becomes a text, and is masked as one.
    if (typeof value === 'number') return masker.text(String(value)) === String(value) ? value : String(value)
    if (typeof value !== 'object' || value === null) return value
    if (depth === MAX_DEPTH) return leaveOut('deeper levels')
    return isFields(value) ? clipFields(value, depth + 1) : clipList(value as unknown[], depth + 1)
  }

  const text = masker.json(clip(message, 0))
  return { text, isCut }
}

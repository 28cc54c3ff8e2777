import { randomBytes } from 'node:crypto'
import { isFields, parseJson } from '../plumbing/json'
import { checkDepth } from './answer-checks'
import type { ModelCall } from './stream'

/** Cuts `{…}{…}` after each top-level object. What follows the last one is a piece too. */
export function splitObjects(text: string): string[] {
  const pieces: string[] = []
  let start = 0
  let depth = 0
  let inString = false
  for (let at = 0; at < text.length; at++) {
    const character = text[at]
    if (character === '\\') at++
    else if (character === '"') inString = !inString
    else if (inString) continue
    else if (character === '{') depth++
    else if (character === '}' && --depth === 0) {
      pieces.push(text.slice(start, at + 1))
      start = at + 1
    }
  }
  return [...pieces, text.slice(start)].map((piece) => piece.trim()).filter(Boolean)
}

function readArguments(text: string, mayBeCut: boolean): string[] {
  // At the token limit, no arguments means that they were yet to come.
  if (!text.trim()) return [mayBeCut ? text : '{}']
  const value = parseJson(text)
  if (value === null || value === '') return ['{}']
  if (typeof value === 'string' && isFields(parseJson(value))) return [value]
  if (value !== undefined) return [text]
  const pieces = splitObjects(text)
  if (pieces.length < 2 || !pieces.every((piece) => isFields(parseJson(piece)))) return [text]
  // Some servers open with `{}`, or repeat the whole at the end. Neither is a further call.
  const distinct = [...new Set(pieces)].filter((piece) => piece !== '{}')
  return distinct.length > 0 ? distinct : ['{}']
}

/** Gives each call its own id and one JSON object. Arguments that are cut off stay as they are. */
export function normalizeCalls(calls: ModelCall[], hitTokenLimit: boolean): ModelCall[] {
  const usedIds = new Set([''])
  return calls.flatMap((call, index) =>
    readArguments(call.arguments, hitTokenLimit && index === calls.length - 1).map((text) => {
      checkDepth(text)
      const id = usedIds.has(call.id) ? `call_${randomBytes(12).toString('hex')}` : call.id
      usedIds.add(id)
      return { ...call, id, arguments: text }
    }),
  )
}

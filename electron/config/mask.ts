import { isSecretName } from '@shared/entry-texts'
import { recognisedSecrets } from './plain-secrets'

export const MASK = '••••'

/** A shorter value would blot out ordinary words and numbers. */
const SHORTEST_SECRET = 6

/** In a call's data, unlike in a server's settings, these names hold nothing secret. */
const ORDINARY_FIELD = /^(key|progressToken)$/

const isSecretField = (name: string) => isSecretName(name) && !ORDINARY_FIELD.test(name)

export function maskRecognised(text: string): string {
  let [masked, end] = ['', 0]
  for (const { from, to } of recognisedSecrets(text, isSecretField).sort((a, b) => a.from - b.from)) {
    if (from >= end) masked += text.slice(end, from) + MASK
    end = Math.max(end, to)
  }
  return masked + text.slice(end)
}

const BASIC_CREDENTIALS = /Basic ([A-Za-z\d+/]{8,4000}=*)/g

const holdsSecret = (known: RegExp, base64: string) =>
  Buffer.from(base64, 'base64').toString().search(known) >= 0

export type Masker = ReturnType<typeof createMasker>

/** Blots out every secret that it has been told of. */
export function createMasker() {
  const secrets = new Set<string>()
  let pattern: RegExp | undefined

  function text(input: string): string {
    const known = pattern
    if (!known) return input
    return input
      .replace(BASIC_CREDENTIALS, (whole, encoded: string) =>
        holdsSecret(known, encoded) ? `Basic ${MASK}` : whole,
      )
      .replace(known, MASK)
  }

  return {
    remember(...values: string[]) {
      const fresh = values.filter((value) => value.length >= SHORTEST_SECRET && !secrets.has(value))
      if (!fresh.length) return
      for (const value of fresh) {
        secrets.add(value).add(JSON.stringify(value).slice(1, -1))
        secrets.add(encodeURIComponent(value.toWellFormed()))
      }
      const longestFirst = [...secrets].sort((a, b) => b.length - a.length)
      pattern = new RegExp(longestFirst.map(RegExp.escape).join('|'), 'g')
    },
    text,
    /** As JSON text, also blotting out what is recognisable as a secret by its name or shape. */
    json: (value: unknown, indent?: number) =>
      JSON.stringify(
        value,
        (key, field: unknown) => {
          if (typeof field !== 'string' && typeof field !== 'number') return field
          if (isSecretField(key)) return MASK
          return typeof field === 'string' ? maskRecognised(text(field)) : field
        },
        indent,
      ),
  }
}

import { isSecretName } from '@shared/entry-texts'
import { recognisedSecrets } from './plain-secrets'

export const MASK = '••••'

/** A shorter value would blot out ordinary words and numbers. */
const SHORTEST_SECRET = 6

/** Guides to local models have people enter these where a key is asked for and none is needed. */
const NO_KEY = /^(ollama|lm-?studio|not-needed|sk-no-key-required)$/i

export const isWorthMasking = (value: string) => value.length >= SHORTEST_SECRET && !NO_KEY.test(value)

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

/** What `value` looks like inside Base64, as in Basic authentication, at each of the three places where it can start. */
function base64Forms(value: string): string[] {
  const bytes = Buffer.from(value)
  return [0, 1, 2].map((before) =>
    Buffer.concat([Buffer.alloc(before), bytes])
      .toString('base64')
      .slice(Math.ceil((before * 4) / 3), Math.floor(((before + bytes.length) * 4) / 3)),
  )
}

export type Masker = ReturnType<typeof createMasker>

/** Blots out every secret that it has been told of. */
export function createMasker() {
  const secrets = new Set<string>()
  let pattern: RegExp | undefined

  const text = (input: string) => (pattern ? input.replace(pattern, MASK) : input)

  return {
    remember(...values: string[]) {
      const fresh = values.filter((value) => isWorthMasking(value) && !secrets.has(value))
      if (!fresh.length) return
      for (const value of fresh) {
        secrets.add(value).add(JSON.stringify(value).slice(1, -1))
        for (const form of [encodeURIComponent(value.toWellFormed()), ...base64Forms(value)])
          secrets.add(form)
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

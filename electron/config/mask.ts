const MASK = '••••'

/** A shorter value would blot out ordinary words and numbers. */
const SHORTEST_SECRET = 6

const SECRET_FIELD =
  /(pass(word|wd|phrase)|secret|api[_-]?key|private[_-]?key|authorization|token|密码|密钥)$/i

export type Masker = ReturnType<typeof createMasker>

/** Blots out every secret that it has been told of. */
export function createMasker() {
  const secrets = new Set<string>()
  let pattern: RegExp | undefined

  const text = (input: string) => (pattern ? input.replace(pattern, MASK) : input)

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
    /** As JSON text, also blotting out fields whose names say that they are secret. */
    json: (value: unknown, indent?: number) =>
      JSON.stringify(
        value,
        (key, field: unknown) => {
          if (typeof field !== 'string') return field
          return SECRET_FIELD.test(key) ? MASK : text(field)
        },
        indent,
      ),
  }
}

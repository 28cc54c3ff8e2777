const json = JSON as JSON & { rawJSON(text: string): unknown }

const LONG_NUMBER = /[\d.]{16}|\de[+-]?\d{3}/i

/**
 * Numbers that match `kept` become values that serialise as they were written. By default they are those that a
 * double could change, such as a 19-digit id.
 */
export function parseExactly(text: string, kept = LONG_NUMBER): unknown {
  if (!kept.test(text)) return JSON.parse(text)
  return JSON.parse(text, (_key, value: unknown, context?: { source: string }) =>
    typeof value === 'number' && context && kept.test(context.source) ? json.rawJSON(context.source) : value,
  )
}

/** JSON text laid out for reading, as it will be understood. Anything else comes back as it is. */
export function prettyJson(text: string, indent = 2): string {
  try {
    return JSON.stringify(parseExactly(text), null, indent)
  } catch {
    return text
  }
}

/** A copy with `change` applied to every string in it. */
export function mapStrings<Value>(value: Value, change: (text: string, key: string) => string): Value {
  return JSON.parse(
    JSON.stringify(value, (key, field: unknown) => (typeof field === 'string' ? change(field, key) : field)),
  ) as Value
}

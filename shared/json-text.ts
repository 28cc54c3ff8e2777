/** JSON text laid out for reading, as it will be understood. Anything else comes back as it is. */
export function prettyJson(text: string, indent = 2): string {
  try {
    return JSON.stringify(JSON.parse(text), null, indent)
  } catch {
    return text
  }
}

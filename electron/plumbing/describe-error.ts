/** With its code and its causes, which is where a network error says what happened. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  const code =
    'code' in error && typeof error.code === 'string' && !error.message.includes(error.code) ? error.code : ''
  return [error.message, code, error.cause ? describeError(error.cause) : ''].filter(Boolean).join(': ')
}

import { parseExactly } from '@shared/json-text'
import { ProblemError, type Problem } from '@shared/problem'
import type { ToolDefinition } from '@shared/server'

export type Arguments = Record<string, unknown>

/** Never repairs: a repaired path is another path. */
export function parseArguments(text: string): Arguments {
  let value: unknown
  try {
    value = parseExactly(text.trim() || '{}')
  } catch (error) {
    throw new ProblemError({ code: 'arguments-not-json', detail: (error as Error).message })
  }
  if (!/^\s*(\{|$)/.test(text)) {
    throw new ProblemError({ code: 'arguments-not-json' })
  }
  return value as Arguments
}

/** Throws when the arguments break the tool's schema. Gives a warning when the schema itself is unusable. */
export async function checkArguments(tool: ToolDefinition, value: Arguments): Promise<Problem | undefined> {
  const { checkAgainst } = await import('./schema-check')
  // Through text, which turns numbers that were kept as written into numbers.
  const check = checkAgainst(tool.inputSchema, JSON.parse(JSON.stringify(value)))
  if (check.kind === 'invalid') throw new ProblemError({ code: 'arguments-invalid', detail: check.errors })
  return check.kind === 'unusable' ? { code: 'arguments-unchecked', detail: check.reason } : undefined
}

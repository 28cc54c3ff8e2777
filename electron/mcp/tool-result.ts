import { Validator, type SchemaDraft } from '@cfworker/json-schema'
import { isSpecType, type CallToolResult, type ContentBlock, type Tool } from '@modelcontextprotocol/client'
import type { Problem } from '@shared/problem'
import { holdsMoreThan, isFields, isTooDeep, MAX_DEPTH, withoutNulls, type Fields } from '../plumbing/json'
import { withinTime } from '../plumbing/time-limit'

const MAX_QUOTED = 2000
const CHECK_TIME_LIMIT = 1000
/** A check holds the main thread, and this many take it a tenth of a second. */
const MOST_CHECKED_VALUES = 200_000

const DRAFTS: [RegExp, SchemaDraft][] = [
  [/draft-04/, '4'],
  [/draft-0[67]/, '7'],
  [/2019-09/, '2019-09'],
]

export interface ToolOutcome {
  result: CallToolResult
  warning?: Problem
}

function checkOutput(schema: NonNullable<Tool['outputSchema']>, output: unknown): Problem | undefined {
  if (output === undefined) return { code: 'call-output-missing' }
  if (holdsMoreThan(MOST_CHECKED_VALUES, output)) return { code: 'call-output-too-large' }
  const draft = DRAFTS.find(([name]) => name.test(String(schema.$schema)))?.[1] ?? '2020-12'
  try {
    // The validator writes on the schema that it is given.
    const check = () => new Validator(structuredClone<object>(schema), draft).validate(output)
    const { valid, errors } = withinTime(CHECK_TIME_LIMIT, check)
    if (valid) return undefined
    const detail = errors.slice(-3).map(({ instanceLocation, error }) => `${instanceLocation}: ${error}`)
    return { code: 'call-output-mismatch', detail: detail.join('\n') }
  } catch (error) {
    return { code: 'call-output-unchecked', detail: String(error) }
  }
}

/** The tool has already run, so nothing in its result is a reason to throw the rest away. */
export function readToolResult(raw: Fields, tool?: Tool): ToolOutcome {
  let unreadable = 0
  function shallow(value: unknown): unknown {
    if (!isTooDeep(value)) return value
    unreadable++
    return { type: 'text', text: `[Left out: nested more than ${MAX_DEPTH} levels deep]` }
  }
  const { isError } = raw
  const structuredContent = shallow(raw.structuredContent)
  const _meta = shallow(raw._meta)
  const content = [raw.content ?? []]
    .flat()
    .map(shallow)
    .map((block): ContentBlock => {
      if (isSpecType.ContentBlock(block)) return block
      const present = withoutNulls(block)
      if (isSpecType.ContentBlock(present)) return present
      unreadable++
      const text = JSON.stringify(block)
      return { type: 'text', text: text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text }
    })
  const result: CallToolResult = {
    content,
    // Null is a value only where a schema was promised. Elsewhere it is Python's way to say nothing.
    ...((structuredContent !== null || tool?.outputSchema) &&
      structuredContent !== undefined && { structuredContent }),
    ...(typeof isError === 'boolean' && { isError }),
    ...(isFields(_meta) && { _meta }),
  }
  const warning: Problem | undefined =
    unreadable > 0
      ? { code: 'call-content-malformed', values: { count: unreadable } }
      : tool?.outputSchema && !result.isError
        ? checkOutput(tool.outputSchema, structuredContent)
        : undefined
  return { result, ...(warning && { warning }) }
}

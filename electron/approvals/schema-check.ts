import {
  dereference,
  Validator,
  type Schema,
  type SchemaDraft,
  type ValidationResult,
} from '@cfworker/json-schema'
import { withinTime } from '../plumbing/time-limit'

/** Milliseconds. A server's `pattern` or `$ref` can otherwise run for ever on the main thread. */
const TIME_BUDGET = 2000

const MOST_ERRORS = 8

const drafts: [marker: string, draft: SchemaDraft][] = [
  ['draft-04', '4'],
  ['draft-06', '7'],
  ['draft-07', '7'],
  ['2019-09', '2019-09'],
]

export type SchemaCheck =
  | { kind: 'valid' }
  | { kind: 'invalid'; errors: string }
  | { kind: 'unusable'; reason: string }

/** Without these a check is linear, and not worth the thread that a time limit takes. */
const COSTLY = /"(pattern|patternProperties|uniqueItems|\$ref|\$recursiveRef|\$dynamicRef)":/

const validators = new WeakMap<object, (value: unknown) => ValidationResult>()

function validatorFor(schema: Record<string, unknown>): (value: unknown) => ValidationResult {
  let validate = validators.get(schema)
  if (!validate) {
    const draft = drafts.find(([marker]) => String(schema.$schema).includes(marker))?.[1] ?? '2020-12'
    const copy = structuredClone(schema) as Schema
    // `format` only annotates in JSON Schema, and servers accept more than their formats say.
    for (const part of Object.values(dereference(copy))) if (typeof part === 'object') delete part.format
    const validator = new Validator(copy, draft, false)
    validate = COSTLY.test(JSON.stringify(schema))
      ? (value) => withinTime(TIME_BUDGET, () => validator.validate(value))
      : (value) => validator.validate(value)
    validators.set(schema, validate)
  }
  return validate
}

/** Never fetches a `$ref`. */
export function checkAgainst(schema: Record<string, unknown>, value: unknown): SchemaCheck {
  try {
    const { valid, errors } = validatorFor(schema)(value)
    if (valid) return { kind: 'valid' }
    // The validator also reports each enclosing keyword, and calls a failed property "additional".
    const leaves = errors.filter(({ keyword }) => !['properties', 'items', '$ref', 'false'].includes(keyword))
    const lines = (leaves.length ? leaves : errors)
      .slice(0, MOST_ERRORS)
      .map(({ instanceLocation, error }) => `${decodeURI(instanceLocation.slice(1)) || '/'}: ${error}`)
    return { kind: 'invalid', errors: lines.join('\n') }
  } catch (error) {
    const reason = (error as Error).message.split('\n', 1).join()
    // The spec asks that a schema which leans on a network address be rejected.
    return /^Unresolved \$ref "https?:/.test(reason)
      ? { kind: 'invalid', errors: reason }
      : { kind: 'unusable', reason }
  }
}

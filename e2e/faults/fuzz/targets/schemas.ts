import assert from 'node:assert'
import { checkAgainst } from '../../../../electron/approvals/schema-check'
import { fitSchema } from '../../../../electron/llm/fit-schema'
import { isTooDeep } from '../../../../electron/plumbing/json'
import { mutateJson } from '../mutations'

const to = (name) => ({ $ref: `#/$defs/${name}` })

const SCHEMA = {
  type: 'object',
  properties: {
    path: { type: ['string', 'null'], description: 'Where', pattern: '^/', enum: ['/a', null] },
    名字: { allOf: [to('node'), { required: ['next'] }] },
    pair: { type: 'array', prefixItems: [to('either'), { const: 1 }], items: { $ref: '#' } },
  },
  required: ['path'],
  oneOf: [{ properties: { kind: { const: 'a' } }, required: ['kind'] }, to('node')],
  $defs: {
    node: { properties: { next: to('node'), other: to('either') }, additionalProperties: to('either') },
    either: { anyOf: [to('node'), { type: 'integer', exclusiveMinimum: true }, { items: to('either') }] },
  },
}

const RULES = [
  {},
  { grammar: true, typed: true },
  { openApiSubset: true, plainKeys: true },
  { basicKeywords: true, limits: { bytes: 15_000, depth: 10 } },
]

export function schemaCase(dice) {
  const schema = JSON.parse(mutateJson(dice, SCHEMA, ['#', '/$defs', '/node', '~1', '%2', '/__proto__']))
  const rules = dice.pick(RULES)
  return () => {
    // Such a tool is hidden when it is listed.
    if (isTooDeep(schema)) return
    const fitted = fitSchema(schema, rules)
    assert.equal(fitted.type, 'object')
    assert(JSON.stringify(fitted).length < 10_000_000, 'The fitted schema is huge')
    checkAgainst(schema, { path: '/a', kind: 'a', 名字: { next: {} }, pair: [1, 1] })
  }
}

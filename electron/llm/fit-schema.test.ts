import { Validator } from '@cfworker/json-schema'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { schemaFault, schemaRules } from '../../e2e/support/scripted-model/schema-rules'
import { fitSchema, schemaFitter } from './fit-schema'
import { quirksOf } from './quirks'

const rulesOf = (preset) =>
  quirksOf({ api: preset === 'anthropic' ? preset : 'openai-chat', baseUrl: '', preset }, 'model', {})
const object = (properties, rest) => ({ type: 'object', properties, ...rest })
const string = { type: 'string' }

const names = fc.constantFrom('a', 'type', 'properties', '$ref', '名称', 'constructor')
const { node: schemas } = fc.letrec((tie) => {
  const child = fc.oneof(
    { maxDepth: 3, depthIdentifier: 'schema' },
    fc.constantFrom(true, {}, string),
    tie('node'),
  )
  const children = fc.array(child, { maxLength: 2 })
  const keywords = {
    type: fc.constantFrom('string', 'integer', 'array', 'object', ['array', 'null'], 'any'),
    properties: fc.dictionary(names, child, { maxKeys: 2 }),
    required: fc.array(names, { maxLength: 2 }),
    items: fc.oneof(child, children),
    additionalProperties: child,
    anyOf: children,
    allOf: children,
    $defs: fc.record({ a: child }),
    $ref: fc.constantFrom('#', '#/$defs/a', '#/properties/a', '#/%missing', 'other.json'),
    enum: fc.constantFrom(['a'], [1, 'a', null]),
    const: fc.constantFrom('a', 1),
    pattern: fc.constant('a+'),
    description: fc.constant('About'),
  }
  return { node: fc.record(keywords, { requiredKeys: [] }) }
})

test.each(Object.keys(schemaRules))(
  'any schema, once fitted, passes the rules of %s and is itself untouched',
  (preset) => {
    const property = fc.property(schemas, (schema) => {
      const before = JSON.stringify(schema)
      const sent = JSON.parse(JSON.stringify(fitSchema(schema, rulesOf(preset))))
      expect(schemaFault(sent, schemaRules[preset])).toBeUndefined()
      expect(JSON.stringify(schema)).toBe(before)
    })
    fc.assert(property)
  },
)

test('leaves a plain schema as it is', () => {
  const plain = object(
    {
      city: { ...string, description: 'Where', maxLength: 9 },
      days: { type: 'array', items: { type: 'integer', enum: [1, 2] } },
    },
    { required: ['city'], additionalProperties: false },
  )
  expect(fitSchema(plain, {})).toEqual(plain)
})

test('inlines references, keeping the nearer description', () => {
  const schema = object(
    { to: { $ref: '#/$defs/a~1b', description: 'Near' } },
    { $defs: { 'a/b': { ...string, description: 'Far' } } },
  )
  expect(fitSchema(schema, {})).toEqual(object({ to: { ...string, description: 'Near' } }))
})

test('tells the model in words what it cannot be sent', () => {
  const schema = object(
    { level: { type: 'integer', enum: [1, 2] }, code: { ...string, pattern: 'a+' }, 名称: string },
    { required: ['名称'] },
  )
  expect(fitSchema(schema, { openApiSubset: true, grammar: true, plainKeys: true })).toEqual(
    object(
      {
        level: { type: 'integer', description: '(enum: [1,2])' },
        code: { ...string, description: '(pattern: "a+")' },
      },
      { description: 'Also requires the property "名称": {"type":"string"}' },
    ),
  )
})

test.each([
  [
    {
      oneOf: [
        object({ kind: { const: 'a' }, x: string }, { required: ['kind', 'x'] }),
        object({ kind: { const: 'b' } }, { required: ['kind'] }),
      ],
    },
    { kind: 'b' },
  ],
  [
    object({ mode: string }, { anyOf: [{ properties: { mode: { const: 'a' } } }, { required: ['mode'] }] }),
    { mode: 'b' },
  ],
  [object({ a: string }, { patternProperties: { '^x': string }, additionalProperties: false }), { x1: 'b' }],
  [object({ pair: { type: 'array', prefixItems: [string, { type: 'number' }] } }), { pair: ['a', 1] }],
  [object({ size: { type: ['integer', 'null'], enum: [1, null] } }), { size: null }],
  [object({ value: {} }), { value: null }],
  [object({ value: {} }), { value: [[1], { a: 1 }] }],
  [object({ next: { $ref: '#' } }), { next: { next: {} } }],
])('still allows what %j allows', (schema, value) => {
  const sent = JSON.parse(JSON.stringify(fitSchema(schema, {})))
  expect([schema, sent].map((each) => new Validator(each, '2020-12').validate(value).valid)).toEqual([
    true,
    true,
  ])
})

test.each(['openai', 'moonshot'])('gives up depth when references multiply, for %s', (preset) => {
  const level = (depth) =>
    object(Object.fromEntries(Array.from('abcdefgh', (name) => [name, { $ref: `#/$defs/${depth + 1}` }])))
  const fitted = fitSchema(
    {
      ...level(0),
      $defs: Object.fromEntries(Array.from({ length: 40 }, (_, depth) => [depth, level(depth)])),
    },
    rulesOf(preset),
  )
  expect(fitted.properties.h.properties.h.type).toBe('object')
  expect(JSON.stringify(fitted).length).toBeLessThan(500_000)
  expect(schemaFault(fitted, schemaRules[preset])).toBeUndefined()
})

test('a schema is fitted once for each set of rules', () => {
  const schema = { type: 'object', properties: { code: { type: 'string', maxLength: 9000 } } }
  const plain = schemaFitter({})(schema)
  expect(schemaFitter({})(schema)).toBe(plain)
  expect(schemaFitter({ grammar: true })(schema)).toEqual(fitSchema(schema, { grammar: true }))
  expect(schemaFitter({ grammar: true })(schema)).not.toEqual(plain)
})

const many = (count, make) => Array.from({ length: count }, (_, at) => make(`p${at}`))

test.each([
  ['parts of allOf', { allOf: many(9000, (name) => object({ [name]: string })) }],
  ['required names', { anyOf: many(2, () => ({ required: many(200_000, String) })) }],
  ['types', object({ a: { type: many(50_000, () => 'string'), enum: many(20_000, String) } })],
  [
    'steps of a reference',
    object({ a: { anyOf: many(5000, () => ({ $ref: `#${'/a'.repeat(100_000)}` })) } }),
  ],
])('a schema with very many %s is fitted', (_what, schema) => {
  expect(fitSchema(schema, {}).type).toBe('object')
})

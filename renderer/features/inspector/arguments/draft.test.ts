import fc from 'fast-check'
import { expect, test } from 'vitest'
import { firstDraft, readSlot, toDraft } from './draft'
import { shapeOf } from './shape'

function read(shape, draft) {
  const faults = new Map()
  return {
    value: readSlot({ shape, draft, required: true, path: [] }, faults),
    faults: Object.fromEntries(faults),
  }
}

const object = (properties, more = {}) => ({ type: 'object', properties, ...more })
const memberOf = (schema, more) => shapeOf(object({ only: schema }, more)).members()[0].shape

const name = fc.constantFrom('a', 'b', 'constructor', '__proto__')
const { schema, value } = fc.letrec((tie) => ({
  leaf: fc.oneof(
    fc.constantFrom(null, true, '', ' ', 'a\r\n', '1', 1, -0.5, 1e21, 1e-7, 2 ** 53),
    fc.string(),
  ),
  value: fc.oneof(
    { maxDepth: 3 },
    tie('leaf'),
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(name, tie('value')),
  ),
  schema: fc.oneof(
    { maxDepth: 3 },
    fc.record({
      type: fc.constantFrom('string', 'number', 'integer', 'boolean', 'null', ['string', 'null']),
    }),
    fc.constantFrom({ $ref: '#' }, { $ref: '#/nowhere' }, { enum: [1, '1', null] }, true),
    fc.record({ type: fc.constant('array'), items: tie('schema') }),
    fc.dictionary(name, tie('schema')).map(object),
    fc.dictionary(fc.constantFrom('anyOf', 'oneOf', 'allOf'), fc.array(tie('schema'), { maxLength: 3 })),
  ),
}))

test('any value comes out of any form as it went in', () => {
  fc.assert(
    fc.property(schema, value, (anySchema, anyValue) => {
      const shape = shapeOf(anySchema)
      expect(JSON.stringify(read(shape, toDraft(shape, anyValue)), sorted)).toBe(
        JSON.stringify({ value: anyValue, faults: {} }, sorted),
      )
    }),
    { numRuns: 300 },
  )
})

function sorted(_key, member) {
  const isObject = member && typeof member === 'object' && !Array.isArray(member) && !JSON.isRawJSON(member)
  return isObject
    ? Object.fromEntries(Object.entries(member).sort(([one], [other]) => one.localeCompare(other)))
    : member
}

test('a 19-digit id is sent as it was written, whether it is replayed or typed as JSON', () => {
  const shape = shapeOf(
    object({ id: { type: 'integer' }, others: { type: 'array', items: { type: 'number' } } }),
  )
  const json = '{"id":1234567890123456789,"others":[1,9007199254740993]}'
  for (const draft of [firstDraft(shape, json), { json }])
    expect(JSON.stringify(read(shape, draft).value)).toBe(json)
})

test('a schema that is no schema at all still gets a control', () => {
  const keyword = fc.constantFrom(
    'type',
    'properties',
    'items',
    'enum',
    'const',
    'anyOf',
    'allOf',
    '$ref',
    'required',
    'title',
  )
  fc.assert(
    fc.property(fc.dictionary(keyword, fc.jsonValue()), (junk) => {
      expect(() => read(shapeOf(junk))).not.toThrow()
    }),
  )
})

test('references are followed, and one that leads to itself or elsewhere is a JSON box', () => {
  const $defs = {
    'a/名': { type: 'integer' },
    loop: { anyOf: [{ $ref: '#/$defs/loop' }, { $ref: '#/$defs/loop' }] },
  }
  expect(
    memberOf({ allOf: [{ $ref: '#/$defs/a~1%E5%90%8D' }], description: 'Own' }, { $defs }),
  ).toMatchObject({ kind: 'integer', description: 'Own' })
  expect(memberOf({ $ref: '#/$defs/loop' }, { $defs }).kind).toBe('json')
  expect(memberOf({ $ref: 'other.json#/a' }).kind).toBe('json')
})

test('an object that requires itself does not unfold for ever', () => {
  const shape = shapeOf(object({ self: { $ref: '#' } }, { required: ['self'] }))
  expect(read(shape).faults).toEqual({ '["self","self","self"]': { code: 'required' } })
})

test('a blank is left out, unless it is required and has one sensible value', () => {
  const properties = {
    optional: { type: 'string', default: 'unsent' },
    preset: { type: 'number', default: 5 },
    nullable: { anyOf: [{ type: 'string' }, { type: 'null' }] },
    list: { type: 'array', items: { type: 'string' } },
    fixed: { const: 'one' },
    missing: { type: 'string' },
  }
  expect(read(shapeOf(object(properties, { required: Object.keys(properties).slice(1) })))).toEqual({
    value: { preset: 5, nullable: null, list: [], fixed: 'one' },
    faults: { '["missing"]': { code: 'required' } },
  })
})

test('a past value opens in the variant that its tag names', () => {
  const variant = (kind) => object({ kind: { const: kind }, size: { type: 'number' } })
  expect(
    toDraft(memberOf({ oneOf: [variant('square'), variant('circle')] }), { kind: 'circle', size: 2 }).variant,
  ).toBe(1)
})

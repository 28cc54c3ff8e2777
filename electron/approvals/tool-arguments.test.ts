import { expect, test } from 'vitest'
import { checkArguments, parseArguments } from './tool-arguments'

const tool = (properties, more = {}) => ({ name: 't', inputSchema: { type: 'object', properties, ...more } })

test.each(['{"path": "/tmp/a', '[1]', '"text"', 'null', "{path: 'a'}"])('%s is not repaired', (text) => {
  expect(() => parseArguments(text)).toThrow(/not a JSON object/)
})

test('the error names each field, and only the real faults', async () => {
  const schema = tool(
    { 数量: { type: 'integer' }, name: { type: 'string' } },
    { required: ['name'], additionalProperties: false },
  )
  const { problem } = await checkArguments(schema, { 数量: 'three', extra: 1 }).catch((error) => error)
  expect(problem.code).toBe('arguments-invalid')
  expect(problem.detail.split('\n')).toEqual([
    expect.stringMatching(/required property "name"/),
    expect.stringMatching(/^\/数量: .*"integer"/),
    expect.stringMatching(/"extra"/),
  ])
})

test('a format is an annotation, and a property may be called format', async () => {
  const schema = tool({ at: { type: 'string', format: 'date-time' }, format: { enum: ['csv'] } })
  expect(await checkArguments(schema, { at: '2027-01-02 10:00', format: 'csv' })).toBeUndefined()
  await expect(checkArguments(schema, { format: 'xml' })).rejects.toThrow(/do not fit/)
})

test('a format inside a constant is data', async () => {
  const schema = tool({ output: { const: { format: 'csv' } } })
  expect(await checkArguments(schema, { output: { format: 'csv' } })).toBeUndefined()
})

test('the draft that a schema declares is the one used', async () => {
  const pair = { type: 'array', items: [{ type: 'string' }, { type: 'number' }] }
  const schema = tool({ pair }, { $schema: 'http://json-schema.org/draft-07/schema#' })
  await expect(checkArguments(schema, { pair: ['a', 'b'] })).rejects.toThrow(/pair\/1/)
})

test.each([
  ['a dangling reference', { $ref: '#/$defs/missing' }, 'a'],
  ['a pattern that JavaScript cannot read', { type: 'string', pattern: '(?P<name>a)' }, 'a'],
  ['a pattern that never ends', { type: 'string', pattern: '^(a+)+$' }, `${'a'.repeat(60)}!`],
])('%s leaves the tool usable, with a warning', async (_name, property, value) => {
  expect(await checkArguments(tool({ value: property }), { value })).toMatchObject({
    code: 'arguments-unchecked',
  })
})

test('a reference to a network address is rejected, not fetched', async () => {
  const schema = tool({ value: { $ref: 'https://schemas.example/value.json' } })
  await expect(checkArguments(schema, { value: 1 })).rejects.toThrow(/Unresolved \$ref/)
})

test('a 19-digit id is checked as a number and sent as it was written', async () => {
  const value = parseArguments('{"id": 1234567890123456789}')
  expect(await checkArguments(tool({ id: { type: 'integer' } }), value)).toBeUndefined()
  expect(JSON.stringify(value)).toBe('{"id":1234567890123456789}')
})

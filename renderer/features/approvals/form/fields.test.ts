import { expect, test } from 'vitest'
import { fieldsOf, initialEntry, readField } from './fields'

const field = (schema, required = false) =>
  fieldsOf({ properties: { a: schema }, required: required ? ['a'] : [] })[0]
const colours = { type: 'array', items: { type: 'string', enum: ['red', 'blue'] } }

test.each([
  [{ type: 'string', minLength: 2 }, '😀', { fault: { code: 'minLength', limit: 2 } }],
  [{ type: 'string', maxLength: 1 }, '😀', { value: '😀' }],
  [{ type: 'string' }, ' as typed ', { value: ' as typed ' }],
  [{ type: 'string' }, '', { value: undefined }],
  [{ type: 'string', format: 'email' }, ' li＠example.com ', { value: 'li@example.com' }],
  [{ type: 'string', format: 'email' }, 'li@', { fault: { code: 'email' } }],
  [{ type: 'string', format: 'uri' }, 'example.com', { fault: { code: 'uri' } }],
  [{ type: 'string', format: 'uri' }, 'https://example.com/天', { value: 'https://example.com/%E5%A4%A9' }],
  [{ type: 'string', format: 'date' }, '2027-02-30', { fault: { code: 'date' } }],
  [{ type: 'integer' }, '1.5', { fault: { code: 'integer' } }],
  [{ type: 'integer' }, '110101199003077777', { fault: { code: 'tooPrecise' } }],
  [{ type: 'number', minimum: 0 }, '0', { value: 0 }],
  [{ type: 'number', maximum: 0 }, '0,1', { fault: { code: 'maximum', limit: 0 } }],
  [{ type: 'boolean' }, undefined, { value: undefined }],
  [{ ...colours, minItems: 1 }, [], { value: undefined }],
  [{ ...colours, default: ['red'] }, [], { value: [] }],
  [{ ...colours, maxItems: 1 }, ['red', 'blue'], { fault: { code: 'maxItems', limit: 1 } }],
])('optional %j given %j', (schema, entry, reading) => {
  expect(readField(field(schema), entry)).toEqual(reading)
})

test.each([
  [{ type: 'string' }, '  ', { fault: { code: 'required' } }],
  [{ type: 'string', enum: ['a'] }, '', { fault: { code: 'required' } }],
  [{ type: 'boolean' }, undefined, { value: false }],
  [{ ...colours, minItems: 1 }, [], { fault: { code: 'minItems', limit: 1 } }],
])('required %j given %j', (schema, entry, reading) => {
  expect(readField(field(schema, true), entry)).toEqual(reading)
})

test.each([
  [{ type: 'string', format: 'date-time' }, '2027-01-02T03:04:05Z'],
  [{ type: 'number' }, 0],
  [{ type: 'boolean' }, false],
  [{ type: 'string', oneOf: [{ const: '#f00', title: 'Red' }] }, '#f00'],
  [colours, ['blue']],
])('an untouched default of %j is sent as it came', (schema, value) => {
  const withDefault = field({ ...schema, default: value })
  expect(readField(withDefault, initialEntry(withDefault))).toEqual({ value })
})

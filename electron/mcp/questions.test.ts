import { expect, test } from 'vitest'
import { ask } from './questions'

test('an optional field as Pydantic writes it is asked as a plain one', async () => {
  const note = {
    anyOf: [{ type: 'string', maxLength: 9, format: 'uuid' }, { type: 'null' }],
    default: null,
    title: 'Note',
  }
  const params = { message: 'Book?', requestedSchema: { type: 'object', properties: { note } } }
  const asker = { elicit: async ({ requestedSchema }) => requestedSchema.properties }
  expect(
    await ask(asker, { method: 'elicitation/create', params }, { server: 's' }, new AbortController().signal),
  ).toEqual({
    note: { type: 'string', maxLength: 9, title: 'Note' },
  })
})

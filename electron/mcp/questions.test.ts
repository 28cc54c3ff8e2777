import { expect, test } from 'vitest'
import { rawServer } from '../../e2e/fixtures/harness'
import { lastResult, openChat } from '../../e2e/support/agent-harness'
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

test("a request that breaks the protocol's schema is refused, and audited with its flaw", async () => {
  const chat = await openChat({ servers: { raw: rawServer() } })
  const requests = [
    { method: 'sampling/createMessage', params: { messages: [], maxTokens: 'many' } },
    { method: 'elicitation/create', params: { mode: 'url', message: 'Go' } },
    { method: 'elicitation/create' },
    { method: 'elicitation/create', params: { deep: JSON.parse('['.repeat(130) + ']'.repeat(130)) } },
  ]
  // As text, since a model's arguments may not nest that deep either.
  const steps = requests.map((request, at) => ({
    frame: JSON.stringify({ id: `r${at}`, ...request }),
    awaitReply: `r${at}`,
  }))
  await chat.say('Go', { calls: [{ name: /script/, arguments: { steps } }] }, { text: 'Done' })

  expect(lastResult(chat.model.requests[1]).match(/-32602/g)).toHaveLength(4)
  expect(chat.asked.map(({ kind }) => kind)).toEqual(['tool'])
  const { records } = await chat.call('audit.list', { filter: { outcome: 'refused' }, limit: 10 })
  const refused = (kind, request, flaw) => ({
    ...{ kind, request: JSON.stringify(request), result: expect.stringContaining(flaw) },
    ...{ decidedBy: 'host', server: 'raw', tool: 'script', chatId: chat.id },
  })
  expect(records.toReversed()).toMatchObject([
    refused('sampling', requests[0].params, ': maxTokens: '),
    refused('elicitation', requests[1].params, ': url: '),
    refused('elicitation', null, 'expected object'),
    refused('elicitation', null, 'more than 128 levels'),
  ])
})

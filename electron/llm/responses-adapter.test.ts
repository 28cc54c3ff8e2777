import { expect, test } from 'vitest'
import { connect } from '../../e2e/support/model-harness'

const item = (stage, index, id, text) => ({
  type: `response.output_item.${stage}`,
  output_index: index,
  item: { type: 'function_call', call_id: id, name: 'weather', arguments: text },
})
const piece = (stage, fields) => ({
  type: `response.function_call_arguments.${stage}`,
  output_index: 0,
  ...fields,
})
const [first, second] = ['{"x":1}', '{"x":2}']

test.each([
  ['arguments only in pieces', [item('added', 0, 'a', ''), piece('delta', { delta: first })], [first]],
  ['arguments only at their end', [item('added', 0, 'a', ''), piece('done', { arguments: first })], [first]],
  ['an id that changes', [item('added', 0, 'z', ''), item('done', 0, 'a', first)], [first]],
  ['one id for all', [item('done', 0, 'a', first), item('done', 1, 'a', second)], [first, second]],
  [
    'all at index 0',
    [
      item('added', 0, 'a', ''),
      item('added', 0, 'b', ''),
      item('done', 0, 'a', first),
      item('done', 0, 'b', second),
    ],
    [first, second],
  ],
])('collects calls: %s', async (_name, events, expected) => {
  const { server, ask } = await connect({ api: 'openai-responses' })
  server.reply({ events: [...events, { type: 'response.completed', response: {} }] })
  expect((await ask()).calls.map((call) => call.arguments)).toEqual(expected)
})

test.each(['max_messages', 'reasoning_deadline_exceeded', undefined])(
  'an answer left incomplete for %s is cut off, and not paid for twice',
  async (reason) => {
    const { server, ask } = await connect({ api: 'openai-responses' })
    server.reply({ events: [{ type: 'response.incomplete', response: { incomplete_details: { reason } } }] })
    expect(await ask()).toMatchObject({ finish: { kind: 'length' }, retries: [] })
  },
)

import { expect, test } from 'vitest'
import { assistant, connect, tool, user } from '../../e2e/support/model-harness'

const delta = (fields, finish_reason = null) => ({ choices: [{ delta: fields, finish_reason }] })
const piece = (index, id, name, text) =>
  delta({ tool_calls: [{ index, id, function: { name, arguments: text } }] })
const finish = (reason) => delta({}, reason)
const done = 'data: [DONE]\n\n'
const said = delta({ content: 'Hi' })
const _ = undefined

async function read(events, step = {}, request = {}) {
  const { server, ask } = await connect()
  server.reply({ events, ...step })
  return ask(request)
}

const both = [
  ['a', '{"x":1}'],
  ['b', '{"y":2}'],
]
const one = [['weather', '{"x":1}']]

test.each([
  [
    'interleaved',
    [piece(0, '1', 'a', '{"x"'), piece(1, '2', 'b', '{"y"'), piece(0, _, _, ':1}'), piece(1, _, _, ':2}')],
    both,
  ],
  ['no index', [piece(_, '1', 'a', '{"x"'), piece(_, _, _, ':1}'), piece(_, '2', 'b', '{"y":2}')], both],
  ['all at index 0', [piece(0, '1', 'a', '{"x":1}'), piece(0, '2', 'b', '{"y":2}')], both],
  ['neither index nor id', [piece(_, '', 'a', '{"x":1}'), piece(_, '', 'b', '{"y":2}')], both],
  ['one id for all', [piece(0, '1', 'a', '{"x":1}'), piece(1, '1', 'b', '{"y":2}')], both],
  [
    'empty id and name on continuations',
    [piece(0, '1', 'weather', '{"x"'), piece(0, '', '', ':1}'), piece(1, '', '', '')],
    one,
  ],
  ['an index that counts fragments', [piece(0, '1', 'weather', '{"x"'), piece(1, _, _, ':1}')], one],
  ['id and name repeated', [piece(0, '1', 'weather', '{"x"'), piece(0, '1', 'weather', ':1}')], one],
  ['name split', [piece(0, '1', 'wea', ''), piece(0, _, 'ther', '{"x":1}')], one],
  ['name late', [piece(0, '1', _, '{"x":1}'), piece(0, _, 'weather', _)], one],
  [
    'second name late',
    [piece(0, '1', 'a', '{"x":1}'), piece(1, _, _, '{"y":2}'), piece(1, '2', 'b', _)],
    both,
  ],
  ['arguments as an object', [piece(0, '1', 'weather', { x: 1 })], one],
  ['arguments double-encoded', [piece(0, '1', 'weather', JSON.stringify('{"x":1}'))], one],
  ['arguments after a placeholder', [piece(0, '1', 'weather', '{}'), piece(0, _, _, '{"x":1}')], one],
  ['arguments repeated whole', [piece(0, '1', 'weather', '{"x":1}'), piece(0, _, _, '{"x":1}')], one],
  [
    'arguments glued',
    [piece(0, '1', 'a', '{"x":"}{"}{"x":2}')],
    [
      ['a', '{"x":"}{"}'],
      ['a', '{"x":2}'],
    ],
  ],
  [
    'arguments missing',
    [piece(0, '1', 'a', _), piece(1, '2', 'b', 'null')],
    [
      ['a', '{}'],
      ['b', '{}'],
    ],
  ],
  ['arguments cut, though not said so', [piece(0, '1', 'a', '{"x":1}{"x')], [['a', '{"x":1}{"x']]],
])('collects calls, even after a plain stop: %s', async (_name, pieces, expected) => {
  const { calls } = await read([...pieces, finish('stop'), done])
  expect(calls.map((call) => [call.name, call.arguments])).toEqual(expected)
  expect(new Set(calls.map((call) => call.id).filter(Boolean)).size).toBe(expected.length)
})

test.each([
  [
    'a finish reason on every chunk',
    [delta({ content: 'H' }, 'stop'), delta({ content: 'i' }, 'stop'), done],
  ],
  ['chunks without choices or delta', [{ choices: [] }, { choices: [{}] }, {}, said, finish('stop'), done]],
  [
    'comments and empty events',
    [': keep-alive\n\n', 'data:\n\n', said, ': OPENROUTER PROCESSING\n\n', finish('stop'), done],
  ],
  ['no [DONE]', [said, finish('stop')]],
  ['no finish reason', [said, done]],
  ['CRLF and no last blank line', [`data:${JSON.stringify(said)}\r\n\r\n`, 'data: [DONE]']],
  ['content as parts', [delta({ content: [{ type: 'text', text: 'Hi' }] }), done]],
  ['a dropped connection after the finish reason', [said, finish('stop')], { cut: 'reset' }],
  ['a wrong content type', [said, done], { headers: { 'content-type': 'application/json' } }],
  ['a connection left open after [DONE]', [said, done], { hold: new Promise(() => {}) }],
])('reads a stream with %s', async (_name, events, step) => {
  expect(await read(events, step)).toMatchObject({
    finish: { kind: 'complete' },
    text: 'Hi',
    usage: undefined,
  })
})

const counts = { prompt_tokens: 9, completion_tokens: 2 }

test.each([
  [
    'in a last chunk',
    [finish('stop'), { choices: [], usage: { ...counts, prompt_tokens_details: { cached_tokens: 4 } } }],
  ],
  [
    'on the finish chunk',
    [{ ...finish('stop'), usage: { ...counts, prompt_cache_hit_tokens: 4 } }, { usage: null }],
  ],
  ['in the choice', [{ choices: [{ finish_reason: 'stop', usage: { ...counts, cached_tokens: 4 } }] }]],
])('finds usage %s', async (_name, events) => {
  expect((await read([said, ...events, done])).usage).toEqual({ input: 9, output: 2, cached: 4 })
})

test.each([
  ['an error object', [{ error: { message: 'Upstream died' } }], 'provider-failed', 'Upstream died'],
  [
    'a flat error',
    [{ object: 'error', message: 'maximum context length is 8' }],
    'context-overflow',
    'maximum context length is 8',
  ],
  ['an error event', ['event: error\ndata: Overloaded\n\n'], 'provider-failed', 'Overloaded'],
  [
    'no resources',
    [finish('insufficient_system_resource'), done],
    'provider-failed',
    'insufficient_system_resource',
  ],
  [
    'a full window',
    [finish('model_context_window_exceeded'), done],
    'context-overflow',
    'model_context_window_exceeded',
  ],
  ['a filter', [finish('content_filter'), done], 'content-filtered', 'content_filter'],
  ['an event that is not JSON', ['data: oops\n\n', done], 'stream-malformed', 'oops'],
  ['an event of the wrong shape', [delta({ tool_calls: 5 }), done], 'stream-malformed', expect.any(String)],
  ['half an event', ['data: {"choices":[{"del'], 'stream-interrupted', undefined],
])('fails and keeps the text on %s', async (_name, events, code, detail) => {
  expect(await read([said, ...events])).toMatchObject({ text: 'Hi', retries: [], problem: { code, detail } })
})

test.each(['reasoning_content', 'reasoning', 'reasoning_text'])(
  'reads %s and returns it under that name',
  async (field) => {
    const { server, ask } = await connect()
    server.reply({ events: [delta({ reasoning_content: '', [field]: 'Hmm' }), said, done] })
    const { turn } = await ask()
    await ask({ turns: [user('Hello'), turn, user('More')] })
    expect(server.requests[1].messages[1]).toEqual({ role: 'assistant', content: 'Hi', [field]: 'Hmm' })
  },
)

test('takes reasoning once when two fields carry it', async () => {
  expect((await read([delta({ reasoning_content: 'Hmm', reasoning: 'Hmm' }), done])).reasoning).toBe('Hmm')
})

test('separates reasoning written in tags', async () => {
  const events = ['<thi', 'nk>Hmm</', 'think>\n\nHi'].map((content) => delta({ content }))
  expect(await read([...events, done])).toMatchObject({ reasoning: 'Hmm', text: 'Hi' })
})

test('returns OpenRouter’s reasoning blocks whole and in order', async () => {
  const { server, ask } = await connect({ imitate: 'openrouter' })
  const block = { type: 'reasoning.text', index: 0 }
  const sealed = { type: 'reasoning.encrypted', index: 1, data: 'abc' }
  const pieces = [{ ...block, text: 'H' }, { ...block, text: 'mm' }, { ...block, signature: 'sig' }, sealed]
  server.reply({
    events: [...pieces.map((item) => delta({ reasoning_details: [item] })), piece(0, '1', 'a', '{}'), done],
  })
  const { turn } = await ask({ tools: [tool('a')] })
  await ask({ tools: [tool('a')], turns: [user('Hello'), turn] })
  expect(server.requests[1].messages[1].reasoning_details).toEqual([
    { ...block, text: 'Hmm', signature: 'sig' },
    sealed,
  ])
})

test('reports a stop sequence that the server names', async () => {
  const events = [said, { choices: [{ finish_reason: 'stop', stop_reason: 'END' }] }]
  expect((await read(events, {}, { stopSequences: ['END'] })).finish.kind).toBe('stop-sequence')
})

test('keeps roles alternating when an answer was empty', async () => {
  const { server, ask } = await connect()
  await ask({ turns: [user('One'), assistant({}), user('Two')] })
  expect(server.requests[0].messages).toEqual([{ role: 'user', content: 'One\n\nTwo' }])
})

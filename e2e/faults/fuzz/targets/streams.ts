import assert from 'node:assert'
import { modelProfile } from '@shared/model-profile'
import { ask } from '../../../../electron/llm/ask'
import { Exchange } from '../../../../electron/llm/exchange'
import { quirksOf } from '../../../../electron/llm/quirks'
import { encoders } from '../../../support/scripted-model/encoders'
import { checkProblem, checkValue } from '../checks'
import { mutateJson, mutateText } from '../mutations'

const CALL = '<tool_call>{"name": "weather", "arguments": {"city": "杭州"}}</tool_call>'
const WORDS = [
  '<think>…</think>',
  '</think>',
  '<tool_call>…</tool_call>',
  CALL,
  '{}',
  '"name"',
  '<tool_result',
]
const WIRE_WORDS = ['data: ', 'event: error\n', '\n\n', 'data: {}\n\n', '[DONE]', '<title>', 'insufficient_']
const QUESTION = { role: 'user', content: [{ type: 'text', text: 'Weather?' }] }

function sampleEvents(api) {
  const events = []
  const write = (event) => typeof event !== 'string' && events.push(structuredClone(event))
  const encoder = encoders[api](write, { stream_options: { include_usage: true } }, { signsCalls: true })
  encoder.reasoning('Look it up')
  for (const text of ['<think>Hm</think>', `One moment. ${CALL}`]) encoder.text(text)
  encoder.call({ id: 'call_1', name: 'weather', arguments: '{"city":"杭州"}' })
  encoder.end('calls', { input: 10, output: 5, cached: 1 })
  return events
}

const toWire = (texts) => texts.map((text) => `data: ${text}\n\n`).join('')

function mutateStream(dice, events) {
  const texts = events.map((event) => JSON.stringify(event))
  if (dice.oneIn(5)) return mutateText(dice, toWire(texts), WIRE_WORDS)
  const at = dice.below(events.length)
  if (dice.oneIn(12)) {
    const isNumbered = dice.oneIn(2)
    dice.tell('many', texts[at], isNumbered)
    const copy = (_, number) => texts[at].replace(/(index":|id":")/g, `$1${isNumbered ? number + 1 : ''}`)
    return toWire(texts.toSpliced(at, 0, ...Array.from({ length: 30_000 }, copy)))
  }
  const event = dice.oneIn(12) ? { error: { message: 'Busy', metadata: { raw: '{}' } } } : events[at]
  return toWire(texts.with(at, mutateJson(dice, event, WORDS)))
}

async function exchangeWith(api, quirks, turns, pieces) {
  const provider = { api, baseUrl: 'http://127.0.0.1/v1', models: ['m'] }
  const endpoint = { provider, baseUrl: provider.baseUrl, keys: [], headers: {}, mask: (text) => text }
  const respond = async () => new Response(ReadableStream.from(pieces))
  const exchange = new Exchange(endpoint, 'key', respond, new AbortController().signal)
  const profile = modelProfile(provider, 'm')
  const target = { model: 'm', profile, quirks: { ...quirksOf(provider, 'm', profile), ...quirks } }
  const request = { turns, tools: [{ name: 'weather', inputSchema: { type: 'object' } }] }
  const updates = []
  try {
    return { updates, reply: await ask(request, 'p/m', target, exchange, (update) => updates.push(update)) }
  } catch (error) {
    return { updates, problem: exchange.explain(error).problem }
  } finally {
    exchange.close()
  }
}

export function streamCase(dice) {
  const api = dice.pick(Object.keys(encoders))
  const quirks = { thinkTags: dice.oneIn(2), promptedTools: dice.oneIn(2) }
  dice.tell(api, quirks)
  const events = sampleEvents(api)
  const pieces = dice.pieces(Buffer.from(mutateStream(dice, events)))
  return async () => {
    const { updates, reply, problem } = await exchangeWith(api, quirks, [QUESTION], pieces)
    for (const { text = '' } of updates) assert.equal(typeof text, 'string')
    if (problem) return checkProblem(problem)
    checkValue(reply)
    for (const { id, name, arguments: text } of reply.calls)
      assert.deepEqual([typeof id, typeof name, typeof text], ['string', 'string', 'string'])
    for (const count of Object.values(reply.usage ?? {})) assert(Number.isFinite(count ?? 0), 'Not a count')

    const calls = reply.calls.map((call) => ({ ...call, result: { content: [], isError: false } }))
    const answer = { role: 'assistant', text: 'Said', model: 'p/m', opaque: reply.opaque, calls }
    const whole = Buffer.from(toWire(events.map((event) => JSON.stringify(event))))
    const next = await exchangeWith(api, quirks, [QUESTION, answer, QUESTION], [whole])
    assert.equal(next.problem, undefined, `The next message fails: ${next.problem?.detail}`)
  }
}

import { describe, expect, test } from 'vitest'
import { connect, tool } from '../../e2e/support/model-harness'
import { encoders } from '../../e2e/support/scripted-model/encoders'

const nested = (depth) => `${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`

describe.each(Object.keys(encoders))('%s', (api) => {
  /** Plays a sound answer in which each `from` has been replaced. */
  async function askSpoilt(from, to) {
    const events = []
    const write = (event) =>
      events.push(typeof event === 'string' ? event : `data: ${JSON.stringify(event)}\n\n`)
    const encoder = encoders[api](write, { stream_options: { include_usage: true } }, {})
    encoder.text('Said')
    encoder.text('More')
    encoder.call({ id: 'first', name: 'clock', arguments: '{}' })
    encoder.end('calls', { input: 10, output: 77 })
    const { server, ask } = await connect({ api })
    server.reply({ events: events.map((event) => event.replaceAll(from, to)) })
    return ask({ tools: [tool('clock')] })
  }

  test('text that is not text fails the answer, and what came before is kept', async () => {
    const answer = await askSpoilt('"More"', '{"a":1}')
    expect(answer).toMatchObject({ text: 'Said', calls: [], problem: { code: 'stream-malformed' } })
  })

  test('an id or a count of another type is mended', async () => {
    expect((await askSpoilt('"first"', '7')).calls).toMatchObject([{ id: '7', name: 'clock' }])
    expect((await askSpoilt('77', '"77"')).usage).toMatchObject({ input: 10, output: 77 })
    expect((await askSpoilt('77', '{}')).usage).toMatchObject({ input: 10, output: 0 })
  })

  test('an event that is nested too deeply is refused', async () => {
    const { problem } = await askSpoilt('"clock"', `"clock","extra":${nested(5000)}`)
    expect(problem).toMatchObject({ code: 'answer-over-limit', detail: 'Nested more than 128 levels deep' })
  })

  test.each([
    [1000, 128, undefined],
    [1001, 1, 'answer-over-limit'],
    [1, 129, 'answer-over-limit'],
  ])('%i calls, the first nested %i deep', async (count, depth, code) => {
    const { server, ask } = await connect({ api })
    const call = (_, at) => ({ name: 'clock', arguments: nested(at ? 1 : depth) })
    server.reply({ calls: Array.from({ length: count }, call) })
    const { problem, calls } = await ask({ tools: [tool('clock')] })
    expect([problem?.code, calls.length]).toEqual([code, code ? 0 : count])
  })
})

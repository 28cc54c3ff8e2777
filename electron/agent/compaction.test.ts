import { expect, test } from 'vitest'
import { rawServer } from '../../e2e/fixtures/harness'
import { returning } from '../../e2e/fixtures/many-tools'
import { isSummaryRequest, lastResult, openChat, OVERFLOW } from '../../e2e/support/agent-harness'

const REFUSED = { status: 400, body: { error: { message: 'No' } } }
const DONE = { text: 'Done' }
const long = (word) => `${word} ${'words '.repeat(500)}`
const sent = (chat) => JSON.stringify(chat.model.requests.at(-1).messages)
const summaries = (chat) => chat.messages.filter(({ summary }) => summary)

/** Three turns, of which the provider counted the last at `input` tokens. */
async function longChat(options = {}, input = 10) {
  const chat = await openChat(options)
  for (const word of ['alpha', 'beta', 'gamma'])
    await chat.say(long(word), { text: long('reply'), usage: { input, output: 5 } })
  return chat
}

test('near the limit older turns are summarised, nothing stored changes, and it holds after a restart', async () => {
  const chat = await longChat({ contextSize: 20_000 })
  await chat.say('delta', { text: 'Nearly full', usage: { input: 17_000, output: 5 } })
  expect(await chat.call('chat.context', chat.id)).toMatchObject({
    tokens: 17_005,
    size: 20_000,
    isEstimate: false,
  })
  const before = structuredClone(chat.messages)

  await chat.say('epsilon', { text: 'The gist' }, DONE)
  expect(JSON.stringify(chat.model.requests.at(-2))).toMatch(/alpha.*beta.*gamma/)
  await chat.restart()
  await chat.say('zeta', DONE)
  expect(sent(chat)).toMatch(/The gist.*delta.*epsilon.*zeta/)
  expect(sent(chat)).not.toMatch(/alpha|beta|gamma/)
  expect(summaries(chat)).toMatchObject([{ text: 'The gist', summary: { reason: 'near-limit' } }])
  expect(chat.messages.slice(0, before.length)).toEqual(before)
})

test.each([
  ['known', 4000],
  ['unknown', undefined],
])('one long run of tool steps goes on in a small context of %s size', async (_name, contextSize) => {
  let steps = 0
  const chat = await openChat({
    contextSize,
    servers: { raw: rawServer() },
    otherwise(body) {
      const input = Math.ceil(JSON.stringify(body).length / 4)
      if (input > 4000) return OVERFLOW
      if (isSummaryRequest(body)) return { text: `Did ${steps} steps` }
      expect(JSON.stringify(body.messages)).toContain('The task')
      if (steps) expect(lastResult(body)).toContain(`result ${steps}.`)
      if (++steps > 12) return DONE
      const calls = [{ name: 'raw__script', arguments: returning(`result ${steps}.`.padEnd(1500, '.')) }]
      return { calls, usage: { input, output: 400 } }
    },
  })
  expect(await chat.say('The task')).toMatchObject(DONE)
  expect(chat.asked).toHaveLength(12)
  expect(summaries(chat).length).toBeGreaterThan(1)
  expect(new Set(summaries(chat).map(({ summary }) => summary.reason))).toEqual(
    new Set([contextSize ? 'near-limit' : 'overflow']),
  )
  expect(chat.messages.filter(({ status }) => status && status.kind !== 'complete')).toEqual([])
})

test('a summary that would itself overflow is written in parts, each building on the last', async () => {
  const read = []
  const chat = await longChat({
    otherwise(body) {
      const text = JSON.stringify(body)
      if (text.length > 5000) return OVERFLOW
      return isSummaryRequest(body) ? { text: `part ${read.push(text)}` } : DONE
    },
  })
  chat.model.reply(OVERFLOW)
  await chat.call('chat.compact', chat.id)
  await chat.idle()
  expect(read.join('')).toMatch(/alpha.*part 1.*beta.*gamma/)
  expect(summaries(chat)).toMatchObject([{ text: `part ${read.length}`, usage: { input: 10 * read.length } }])
  expect(await chat.call('chat.context', chat.id)).toMatchObject({ isEstimate: true, size: undefined })
})

test('a summary that fails near the limit is shown, and the chat goes on whole', async () => {
  const chat = await longChat({ contextSize: 20_000 })
  await chat.say('delta', { ...DONE, usage: { input: 17_000, output: 5 } })
  expect(await chat.say('epsilon', { text: 'Half a', cut: true }, DONE)).toMatchObject(DONE)
  expect(summaries(chat)).toMatchObject([{ status: { kind: 'failed' } }])
  expect(sent(chat)).toContain('alpha')
  expect(sent(chat)).not.toContain('Half a')
})

test('one that fails after an overflow gives way to an excerpt, which a later summary replaces', async () => {
  const chat = await longChat()
  expect(await chat.say('delta', OVERFLOW, REFUSED, DONE)).toMatchObject(DONE)
  expect(summaries(chat)[0].notes).toMatchObject([{ code: 'request-refused' }, { code: 'summary-excerpt' }])
  expect(sent(chat)).toMatch(/alpha.*\[…\].*delta/)
  expect(sent(chat)).not.toContain('beta')

  chat.model.reply({ text: 'The gist' })
  await chat.call('chat.compact', chat.id)
  await chat.idle()
  expect(sent(chat)).toContain('beta')
})

test('Stop during a summary loses nothing and asks nothing more', async () => {
  const chat = await longChat()
  chat.model.reply(OVERFLOW, { text: 'Half a', hold: new Promise(() => {}) })
  await chat.start('delta')
  await expect.poll(() => chat.messages.at(-1).text).toBe('Half a')
  await chat.call('chat.stop', chat.id)
  expect(chat.messages.at(-1)).toMatchObject({ summary: {}, status: { kind: 'stopped' } })
  expect(chat.model.requests).toHaveLength(5)

  await chat.restart()
  chat.model.reply(DONE)
  await chat.call('chat.resume', chat.id)
  await chat.idle()
  expect(sent(chat)).toMatch(/alpha.*delta"\}\]$/)
})

test('an overflow that nothing can relieve is reported, and is not retried for ever', async () => {
  const chat = await openChat({ otherwise: OVERFLOW })
  const failed = { status: { problem: { code: 'context-overflow' } } }
  await expect(chat.call('chat.compact', chat.id)).rejects.toMatchObject({
    problem: { code: 'nothing-to-compact' },
  })
  expect(await chat.say(long('alpha'))).toMatchObject(failed)
  expect(chat.model.requests).toHaveLength(1)
  expect(await chat.say(long('beta'))).toMatchObject(failed)
  expect(chat.model.requests.length).toBeLessThan(10)
})

import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { estimateParts } from '../llm/token-estimate'
import { storeOutput } from '../store/tool-output'
import { draftResult, resultId, wholeText } from './call-result'
import { buildCatalog } from './catalog'
import { openContext } from './chat-context'
import { createReplay } from './history'
import { hostTools } from './host-tools/table'

const user = (text) => ({ role: 'user', text })
const answer = (text, calls = [], more = {}) => ({
  role: 'assistant',
  text,
  calls,
  status: { kind: 'complete' },
  ...more,
})
const callWith = (state) => ({ id: '0123456789', wire: { id: 'a', name: 'a__b', arguments: '{}' }, state })
const done = (...parts) => callWith({ kind: 'done', output: { isError: false, parts } })
const said = (turns) => turns.map((turn) => turn.text ?? turn.content[0].text)

test.each([
  [{ kind: 'stopped', sent: true }, 'may have had some effect'],
  [{ kind: 'stopped', sent: false }, 'before it ran'],
  [{ kind: 'denied', reason: 'Not that file' }, 'Not that file'],
  [{ kind: 'failed', problem: { code: 'arguments-cut-off' } }, 'cut off'],
  [{ kind: 'unknown' }, 'unknown'],
])('a call that ended as %j has a result', async (state, words) => {
  const [turn] = await createReplay(8000).turns([answer('', [callWith(state)])])
  expect(turn.calls[0].result).toEqual({
    isError: true,
    content: [{ type: 'text', text: expect.stringContaining(words) }],
  })
})

test('an answer that broke off is sent only once the person has replied to it', async () => {
  const history = [
    user('1'),
    answer('half'),
    answer('whole'),
    user('2'),
    answer(''),
    user('3'),
    answer('half'),
  ]
  expect(said(await createReplay(8000).turns(history))).toEqual(['1', 'whole', '2', '3'])
})

test('an image is read once in a run, and not at all once a summary covers it', async () => {
  const read = vi.fn(async () => Buffer.from('png'))
  const history = [user('1'), answer('', [done({ type: 'image', mimeType: 'image/png', blob: 'a/b' })])]
  await createReplay(8000, read).turns([...history, answer('S', [], { summary: { kept: 0 } })])
  expect(read).not.toHaveBeenCalled()
  const replay = createReplay(8000, read)
  await replay.turns(history)
  expect((await replay.turns(history))[1].calls[0].result.content).toMatchObject([{ data: 'cG5n' }])
  expect(read).toHaveBeenCalledOnce()
})

test('the start of a result and its pages join up to the whole, and no page is cut in turn', async () => {
  const texts = fc
    .tuple(fc.constantFrom('ab ', '天', '😀a'), fc.nat(20_000))
    .map(([unit, count]) => unit.repeat(count))
  const blocks = fc.oneof(
    texts.map((text) => ({ type: 'text', text })),
    texts.map((text) => ({ type: 'resource', resource: { uri: 'a:b', text } })),
  )
  const property = fc.asyncProperty(
    fc.array(blocks, { maxLength: 6 }),
    fc.integer({ min: 1000, max: 32_000 }),
    async (content, allowance) => {
      const stored = []
      const blobs = { read: async (id) => Buffer.from(stored[id]) }
      const output = await storeOutput({ content }, async (text) => stored.push(text) - 1)
      const call = callWith({ kind: 'done', output })
      const draft = draftResult(call, allowance)
      expect(estimateParts(draft.content)).toBeLessThan(allowance + 60)

      let page = draft.content.map(({ text }) => text).join('\n\n')
      let seen = ''
      for (let next; (next = /\n\[.*offset\D+(\d+).*\]$/.exec(page));) {
        seen += page.slice(0, next.index)
        const input = JSON.stringify({ result: resultId(call), offset: Number(next[1]) })
        page = await hostTools.read_result.answer(input, { history: [answer('', [call])], blobs, allowance })
        expect(draftResult(done({ type: 'text', text: page }), allowance).isCut).toBe(false)
      }
      seen += page.replace(/\n\[The result ends.*$/, '')
      expect(seen === (await wholeText(output, blobs.read))).toBe(true)
    },
  )
  await fc.assert(property, { numRuns: 40 })
})

test('wherever summaries fall, a request is the last complete one and every message that it does not cover', async () => {
  const moves = fc.array(
    fc.tuple(fc.constantFrom('user', 'step', 'summary', 'failed-summary'), fc.nat(3000), fc.boolean()),
    { size: 'medium' },
  )
  const property = fc.asyncProperty(moves, async (list) => {
    const context = openContext({
      profile: { contextSize: 4000 },
      history: [],
      catalog: () => buildCatalog([]),
    })
    const { history } = context
    let uncovered = []
    let summaryText
    for (const [at, [move, length, keepLast]] of list.entries()) {
      const text = `${move} ${at}`
      if (move === 'user' || move === 'step') {
        const message =
          move === 'user'
            ? user(text.padEnd(length))
            : answer(text, [done({ type: 'text', text: 'x'.repeat(length) })])
        history.push(message)
        uncovered.push(message)
        continue
      }
      const summary = context.planSummary('overflow', keepLast)
      if (!summary) continue
      const kept = history.slice(history.length - summary.kept).filter((message) => !message.summary)
      expect(kept.length).toBeLessThan(uncovered.length)
      expect(kept.length).toBeGreaterThanOrEqual(Number(keepLast || uncovered.at(-1).role === 'user'))
      history.push(
        answer(text, [], { summary, status: { kind: move === 'summary' ? 'complete' : 'stopped' } }),
      )
      if (move === 'summary') [uncovered, summaryText] = [kept, text]
    }
    const sent = said(await context.replay.turns(history))
    const before = sent.splice(0, sent.length - uncovered.length)
    expect(sent).toEqual(uncovered.map(({ text }) => text))
    expect(before.slice(0, 1)).toEqual(summaryText ? [expect.stringContaining(`\n${summaryText}\n`)] : [])
    expect(before.slice(1).join('|')).toMatch(/^(user \d+ *)?$/)
  })
  await fc.assert(property)
})

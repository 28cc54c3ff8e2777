import fc from 'fast-check'
import { expect, test } from 'vitest'
import { copyPart, storeText } from '../store/tool-output'
import { createReplay } from './history'
import { searchResult } from './host-tools/result-tools'
import { promptTurns } from './prompt-turns'

test('a long attachment outlives its first copy, and the model gets its start and can search the rest', async () => {
  const stored = new Map()
  const put = async (content) => {
    const id = crypto.randomUUID()
    stored.set(id, Buffer.from(content))
    return id
  }
  const read = async (id) => stored.get(id)
  const first = await storeText(`${'hay '.repeat(50_000)}needle`, put, 'note://long')
  const message = {
    role: 'user',
    id: crypto.randomUUID(),
    text: 'Find it',
    attachments: [await copyPart(first, read, put)],
  }
  stored.delete(first.whole.blob)

  const replay = createReplay(8000, read)
  const [{ content }] = await replay.turns([message])
  expect(content.at(-1).text).toBe('Find it')
  expect(content[0].text).not.toContain('needle')
  expect(replay.tokens([message])).toBeLessThan(5500)
  expect(replay.hasCutResult([message])).toBe(true)
  const [, result] = /"result":"(\w+)"/.exec(content[0].text)
  const call = { history: [message], blobs: { read }, allowance: 1000 }
  expect(await searchResult.answer(JSON.stringify({ result, query: 'needle' }), call)).toContain('hay needle')
})

test('a prompt becomes turns that alternate, and loses no part', () => {
  const part = fc.oneof(
    fc.record({ type: fc.constant('text'), text: fc.stringMatching(/^[a-z]+$/) }),
    fc.constant({ type: 'text', text: 'embedded', uri: 'note://one' }),
    fc.constant({ type: 'image', blob: 'scratch/one' }),
  )
  fc.assert(
    fc.property(fc.array(fc.record({ role: fc.constantFrom('user', 'assistant'), part })), (messages) => {
      const turns = promptTurns(messages)
      expect(turns.filter(({ role }, at) => role === turns[at - 1]?.role)).toEqual([])
      const said = turns.flatMap(({ role, text, attachments = [] }) =>
        [...text.split('\n\n').filter(Boolean), ...attachments.map((kept) => kept.text)].map(
          (words) => `${role} ${words}`,
        ),
      )
      expect(said.sort()).toEqual(messages.map((message) => `${message.role} ${message.part.text}`).sort())
    }),
  )
})

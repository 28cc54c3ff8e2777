import fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { reduce } from '@shared/reducer'
import { createHub } from './hub'

const answer = (id, parentId = null) => ({
  role: 'assistant',
  chatId: 'chat',
  id,
  parentId,
  text: '',
  reasoning: '',
  calls: [],
})

function openHub() {
  vi.useFakeTimers()
  const hub = createHub({})
  hub.emit({ type: 'chat-opened', chatId: 'chat', messages: [answer('first')] })
  return hub
}

afterEach(() => vi.useRealTimers())

test('a window that joins at any moment ends with all of the text, once', () => {
  const step = fc.oneof(
    fc.record({ field: fc.constantFrom('text', 'reasoning'), text: fc.string() }),
    fc.constantFrom('tick', 'other event', 'reload'),
  )
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40 }), (steps) => {
      const hub = openHub()
      const written = { text: '', reasoning: '' }
      let [mirror, last] = []
      hub.subscribe((update) => {
        if (update.event) expect(update.number).toBe(last + 1)
        last = update.number
        mirror = update.snapshot ?? (mirror && reduce(mirror, update.event))
      })
      for (const next of ['reload', ...steps, 'tick']) {
        if (next === 'tick') vi.runAllTimers()
        else if (next === 'other event') hub.emit({ type: 'records-changed' })
        else if (next === 'reload') {
          mirror = undefined
          hub.sendSnapshot()
        } else {
          written[next.field] += next.text
          hub.emit({ type: 'delta', chatId: 'chat', id: 'first', ...next })
        }
      }
      expect(mirror).toEqual(hub.state)
      expect(mirror.transcripts.chat[0]).toMatchObject(written)
    }),
  )
})

test('deltas cross as one event, and never after what followed them', () => {
  const hub = openHub()
  const events = []
  hub.subscribe(({ event }) => events.push(event))
  for (const text of 'abc') hub.emit({ type: 'delta', chatId: 'chat', id: 'first', field: 'text', text })
  hub.emit({ type: 'run', chatId: 'chat', run: null })
  expect(events).toMatchObject([{ type: 'delta', text: 'abc' }, { type: 'run' }])
})

test('a new message takes the place of its sibling, and a closed chat is let go once it is idle', () => {
  const hub = openHub()
  hub.emit({ type: 'message', message: answer('failed', 'first') })
  hub.emit({ type: 'message', message: answer('again', 'first') })
  hub.emit({ type: 'run', chatId: 'chat', run: { kind: 'working' } })
  hub.emit({ type: 'chat-opened', chatId: 'other', messages: [] })
  expect(hub.state.transcripts.chat.map(({ id }) => id)).toEqual(['first', 'again'])
  hub.emit({ type: 'run', chatId: 'chat', run: null })
  expect(Object.keys(hub.state.transcripts)).toEqual(['other'])
})

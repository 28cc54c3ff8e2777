import { expect } from '../../support/chat'
import { query } from './running-app'

const MOST_LOST = 1000

const isOpen = ({ state }) => state.kind === 'pending' || state.kind === 'running'

/** Notes all that reaches the window, across launches, to hold the database against it after a kill. */
export function createWitness() {
  const messages = new Map()
  const outcomes = new Map()
  const streams = new Map()
  let lastHeardAt = 0

  function noteCall(call) {
    witness.calls.set(call.id, call)
    if (!isOpen(call)) outcomes.set(call.id, call.state)
  }

  const notes = {
    message({ message }) {
      messages.set(message.id, message)
      message.calls?.forEach(noteCall)
    },
    call: ({ call }) => noteCall(call),
    delta: ({ id, text }, at) => streams.set(id, [...(streams.get(id) ?? []), { text, at }]),
  }

  const witness = {
    calls: new Map(),
    onEvent: (_event) => {},
    async watch(page) {
      await page.exposeFunction('witness', (updates, at) => {
        lastHeardAt = at
        for (const { event } of JSON.parse(updates).filter((update) => update.event)) {
          notes[event.type]?.(event, at)
          witness.onEvent(event)
        }
      })
      await page.evaluate(() =>
        window.parley.subscribe((updates) => void window.witness(updates, Date.now())),
      )
    },
    /** Sets what each stream must have saved. A busy machine may have stalled the app before the kill. */
    killed(at) {
      const limit = Math.min(at, lastHeardAt) - MOST_LOST
      for (const [id, pieces] of streams) {
        const message = messages.get(id)
        if (message?.status.kind !== 'streaming') continue
        const due = pieces.filter((piece) => piece.at < limit)
        messages.set(id, { ...message, text: due.map(({ text }) => text).join('') })
      }
      streams.clear()
    },
    /** Gives the calls as they are stored. */
    async expectAllKept(app, home) {
      const [rows] = await query(app, home, 'SELECT id, body FROM messages')
      const stored = new Map(rows.map(({ id, body }) => [id, JSON.parse(body)]))
      const isKept = (shown, kept) =>
        kept?.parentId === shown.parentId &&
        (shown.status?.kind === 'streaming'
          ? kept.text.startsWith(shown.text)
          : kept.text === shown.text && (shown.calls?.length || kept.status?.kind === shown.status?.kind))
      const lost = [...messages.values()].filter((shown) => !isKept(shown, stored.get(shown.id)))
      expect(lost.map((shown) => ({ shown, kept: stored.get(shown.id) }))).toEqual([])

      const calls = [...stored.values()].flatMap((message) => message.calls ?? [])
      const states = new Map(calls.map(({ id, state }) => [id, state]))
      expect([...outcomes.keys()].map((id) => states.get(id))).toEqual([...outcomes.values()])
      return calls
    },
  }
  return witness
}

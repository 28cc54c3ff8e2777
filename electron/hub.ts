import { reduce } from '@shared/reducer'
import type { AppEvent, AppState, Delta, Update } from '@shared/state'

/** Milliseconds. Each delta costs the window a frame, and text looks smooth from twenty a second. */
const DELTA_INTERVAL = 43

/** Owns the app's state and tells subscribers of each change. */
export interface Hub {
  readonly state: AppState
  emit(event: AppEvent): void
  subscribe(listener: (update: Update) => void): () => void
  /** Sends the whole state down the same channel as events, so that none can overtake it. */
  sendSnapshot(): void
}

export function createHub(files: Pick<AppState, 'settings' | 'config'>): Hub {
  const listeners = new Set<(update: Update) => void>()
  const deltas = new Map<string, Delta>()
  let state: AppState = {
    ...files,
    servers: [],
    chats: [],
    assistants: [],
    writesTitles: false,
    openChatId: '',
    forks: {},
    transcripts: {},
    earlier: {},
    runs: {},
    requests: [],
    recordsVersion: 0,
    storage: {},
  }
  let number = 0
  let timer: NodeJS.Timeout | undefined
  let nextDeltaAt = 0

  function send(update: Update) {
    for (const listener of listeners) listener(update)
  }

  function publish(event: AppEvent) {
    state = reduce(state, event)
    send({ number: ++number, event })
  }

  function flush() {
    clearTimeout(timer)
    timer = undefined
    const merged = [...deltas.values()]
    deltas.clear()
    if (merged.length) nextDeltaAt = performance.now() + DELTA_INTERVAL
    merged.forEach(publish)
  }

  return {
    get state() {
      return state
    },
    emit(event) {
      if (event.type !== 'delta' && event.type !== 'draft-delta') {
        flush()
        publish(event)
        return
      }
      const key = event.id + event.field
      const waiting = deltas.get(key)
      if (waiting) waiting.text += event.text
      else deltas.set(key, { ...event })
      timer ??= setTimeout(flush, Math.max(0, nextDeltaAt - performance.now()))
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    sendSnapshot() {
      flush()
      send({ number, snapshot: state })
    },
  }
}

import { useRef, useState } from 'react'

/** Like `useState`, but what was typed outlasts a reload, or with `localStorage` a restart. */
export function useDraft<Value>(key: string, initial: Value, storage = sessionStorage) {
  const [value, setValue] = useState(() => {
    const stored = storage.getItem(key)
    return stored === null ? initial : (JSON.parse(stored) as Value)
  })
  const latest = useRef(value)

  function change(update: Value | ((now: Value) => Value)) {
    const next = update instanceof Function ? update(latest.current) : update
    latest.current = next
    setValue(next)
    try {
      if (next === initial) storage.removeItem(key)
      else storage.setItem(key, JSON.stringify(next))
    } catch {
      // Too large to store. It is still on screen, and an older copy must not come back in its place.
      storage.removeItem(key)
    }
  }

  return [value, change] as const
}

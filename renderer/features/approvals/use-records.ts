import { useEffect, useState } from 'react'
import { useApp } from '../../app/state'
import { attempt } from '../../app/toasts'

/** Milliseconds. A flood of changes is read at this pace. */
const PAUSE = 200

/** Reads rules or audit records from the main process, and again whenever they may have changed. */
export function useRecords<Value>(read: () => Promise<Value>): Value | undefined {
  const [value, setValue] = useState<Value>()
  useEffect(() => {
    let isCurrent = true
    let timer: number | undefined
    let readAt = 0
    function refresh() {
      timer = undefined
      attempt(read().then((next) => isCurrent && setValue(next)))
    }
    refresh()
    const unsubscribe = useApp.subscribe((now, before) => {
      if (now.recordsVersion === before.recordsVersion && now.servers === before.servers) return
      timer ??= window.setTimeout(
        () => {
          readAt = performance.now()
          refresh()
        },
        readAt + PAUSE - performance.now(),
      )
    })
    return () => {
      isCurrent = false
      clearTimeout(timer)
      unsubscribe()
    }
  }, [read])
  return value
}

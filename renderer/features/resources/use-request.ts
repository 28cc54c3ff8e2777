import { useCallback, useEffect, useRef, useState } from 'react'
import { toProblem, type Problem } from '@shared/problem'
import { call } from '../../app/bridge'

/** One request to a server at a time. A newer one, or leaving the screen, stops it and withdraws its questions. */
export function useRequest<Value>() {
  const [status, setStatus] = useState<{ busy?: boolean; value?: Value; problem?: Problem }>({})
  const current = useRef<string>(undefined)

  const stop = useCallback(() => {
    if (!current.current) return
    void call('catalog.stop', current.current)
    current.current = undefined
    setStatus({})
  }, [])
  useEffect(() => stop, [stop])

  const run = useCallback(
    (work: (requestId: string) => Promise<Value>) => {
      stop()
      const id = (current.current = crypto.randomUUID())
      const settle = (next: typeof status) => {
        if (current.current !== id) return
        current.current = undefined
        setStatus(next)
      }
      setStatus(({ value }) => ({ busy: true, value }))
      work(id).then(
        (value) => settle({ value }),
        (error: unknown) => settle({ problem: toProblem(error) }),
      )
    },
    [stop],
  )

  function clear() {
    stop()
    setStatus({})
  }

  return { ...status, run, clear }
}

import { useState } from 'react'
import { toProblem, type Problem } from '@shared/problem'

/** Work started by a button, with what to show while it runs and when it fails. */
export function useAction() {
  const [status, setStatus] = useState<{ busy: boolean; problem?: Problem }>({ busy: false })

  function run(work: () => Promise<unknown>) {
    setStatus({ busy: true })
    work().then(
      () => setStatus({ busy: false }),
      (error: unknown) => setStatus({ busy: false, problem: toProblem(error) }),
    )
  }

  return { ...status, run }
}

import { useEffect, useState } from 'react'
import { transferText } from '@shared/text/transfer'
import type { TransferProgress } from '@shared/transfer'
import { call } from '../../app/bridge'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'

const POLL_INTERVAL = 150

export function JobProgress({ first }: { first: TransferProgress['step'] }) {
  const t = useText(transferText)
  const [{ step, share }, setProgress] = useState<TransferProgress>({ step: first })
  useEffect(() => {
    const poll = () => attempt(call('transfer.progress').then((now) => now && setProgress(now)))
    const timer = setInterval(poll, POLL_INTERVAL)
    return () => clearInterval(timer)
  }, [])

  return (
    <div className="flex flex-col gap-1.5">
      <p role="status">{t(step)}</p>
      <progress
        aria-label={t(step)}
        value={share}
        className="h-1.5 w-full appearance-none overflow-hidden rounded-full indeterminate:animate-pulse [&::-webkit-progress-bar]:bg-line [&::-webkit-progress-value]:bg-accent"
      />
    </div>
  )
}

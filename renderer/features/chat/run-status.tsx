import { explain } from '@shared/problem'
import { chatText } from '@shared/text/chat'
import { contextText } from '@shared/text/context'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useLanguage, useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button, Spinner } from '../../ui/button'

/** What the loop is doing, when that is more than answering. */
export function RunStatus({ chatId }: { chatId: string }) {
  const t = useText(chatText)
  const contextPhrase = useText(contextText)
  const language = useLanguage()
  const run = useApp(({ runs }) => runs[chatId])
  if (!run || (run.kind === 'working' && run.step === 1)) return null
  return (
    <div role="status" className="flex items-center gap-2 px-1 pt-1 text-xs text-muted">
      <Spinner />
      <span className="min-w-0 wrap-anywhere">
        {run.kind === 'working' && t('step', { step: run.step, limit: run.limit })}
        {run.kind === 'compacting' && contextPhrase('compacting')}
        {run.kind === 'retrying' &&
          t('retrying', { attempt: run.attempt + 1, cause: explain(run.problem, language).cause })}
        {run.kind === 'waiting-for-servers' && t('waitingForServers', { servers: run.servers.join(', ') })}
      </span>
      {run.kind === 'waiting-for-servers' && (
        <Button className="h-6!" onClick={() => attempt(call('chat.skipWaiting', chatId))}>
          {t('skipWaiting')}
        </Button>
      )}
    </div>
  )
}

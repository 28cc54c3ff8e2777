import { usageText } from '@shared/text/usage'
import { totalUsage } from '@shared/usage'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { joinFacts } from '../../ui/format'
import { Popover } from '../../ui/popover'
import { formatCount } from '../../ui/quantities'
import { describeCost, usageFacts } from './usage-text'

export function ChatUsage({ chatId }: { chatId: string }) {
  const t = useText(usageText)
  const providers = useApp(({ settings }) => settings.providers)
  // Only the last finished step is watched, so that streaming text draws nothing here.
  useApp(({ transcripts }) =>
    transcripts[chatId]?.findLast((step) => step.role === 'assistant' && step.status.kind !== 'streaming'),
  )
  const earlier = useApp((state) => state.earlier[chatId])
  if (earlier === 'unread') return null
  const total = totalUsage(useApp.getState().transcripts[chatId] ?? [], providers, earlier?.spent)
  if (!total) return null
  const tokens = t('tokens', { count: formatCount(total.input + total.output) })
  return (
    <Popover
      button={{
        look: 'quiet',
        title: t('chatUsage'),
        className: 'text-xs font-normal tabular-nums',
        children: joinFacts([tokens, describeCost(total, t)]),
      }}
    >
      {() => (
        <div className="flex w-64 flex-col gap-1 p-2">
          <p className="font-medium">{t('chatUsage')}</p>
          <ul className="tabular-nums">
            {usageFacts(total, t).map((fact) => (
              <li key={fact}>{fact}</li>
            ))}
          </ul>
          <p className="text-xs text-muted">{t('costNote')}</p>
        </div>
      )}
    </Popover>
  )
}

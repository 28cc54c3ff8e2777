import type { AssistantMessage } from '@shared/message'
import { usageText } from '@shared/text/usage'
import { answerEndingAt, totalUsage } from '@shared/usage'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { CopyButton } from '../../ui/copy-button'
import { joinFacts, usageFacts } from './usage-text'

export function AnswerFooter({ message }: { message: AssistantMessage }) {
  const t = useText(usageText)
  const providers = useApp(({ settings }) => settings.providers)
  // Read without subscribing: the steps before a finished one no longer change.
  const messages = useApp.getState().transcripts[message.chatId] ?? []
  const total = totalUsage(answerEndingAt(messages, message.id), providers)
  return (
    <div className="-mt-1 -ml-1.5 flex items-center gap-2 text-xs text-muted">
      <CopyButton text={message.text} />
      {total && <span className="truncate tabular-nums select-none">{joinFacts(usageFacts(total, t))}</span>}
    </div>
  )
}

import { ChevronDown, RefreshCw } from 'lucide-react'
import { columnOf } from '@shared/branches'
import type { AssistantMessage } from '@shared/message'
import { modelRefs, parseModelRef } from '@shared/model-choice'
import { chatText } from '@shared/text/chat'
import { usageText } from '@shared/text/usage'
import { answerEndingAt, totalUsage } from '@shared/usage'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { IconButton } from '../../ui/button'
import { CopyButton } from '../../ui/copy-button'
import { joinFacts } from '../../ui/format'
import { Menu } from '../../ui/menu'
import { Popover } from '../../ui/popover'
import { focusComposer } from './chat-actions'
import { usageFacts } from './usage-text'
import { useIsRunning } from './use-open-chat'

function Regenerate({ message: { chatId, id, model: own } }: { message: AssistantMessage }) {
  const t = useText(chatText)
  const models = modelRefs(useApp(({ settings }) => settings))
  const isRunning = useIsRunning(chatId)
  const regenerate = (model?: string) =>
    attempt(call('chat.regenerate', { chatId, messageId: id, model }).then(focusComposer))
  const label = t('regenerateWith')
  const itemFor = (ref: string) => {
    const { providerId, model } = parseModelRef(ref)
    return { label: model, aside: providerId, run: () => regenerate(ref) }
  }
  return (
    <>
      <IconButton
        icon={RefreshCw}
        label={t('regenerate')}
        disabled={isRunning}
        // An answer from a prompt or an import names no model that is set up here.
        onClick={() => regenerate(models.includes(own) ? own : undefined)}
      />
      {models.length > 1 && (
        <Popover
          button={{
            look: 'quiet',
            icon: ChevronDown,
            title: label,
            'aria-label': label,
            disabled: isRunning,
            className: '-ml-1 w-5 px-0! [&>svg]:size-3!',
          }}
        >
          {(close) => <Menu label={label} close={close} items={models.map(itemFor)} />}
        </Popover>
      )}
    </>
  )
}

export function AnswerFooter({ message }: { message: AssistantMessage }) {
  const t = useText(usageText)
  const providers = useApp(({ settings }) => settings.providers)
  // Read without subscribing: the steps before a finished one no longer change.
  const { transcripts, earlier } = useApp.getState()
  const [start, end = []] = [earlier[message.chatId], transcripts[message.chatId]]
  const messages = typeof start === 'object' ? [...start.rows.flat(), ...end] : end
  const steps = answerEndingAt(messages, message.id).filter(
    (step) => columnOf(step)?.index === message.column?.index,
  )
  const total = totalUsage(steps, providers)
  const facts = total && joinFacts(usageFacts(total, t))
  return (
    <div className="-mt-1 -ml-1.5 flex items-center text-xs text-muted">
      {message.text && <CopyButton text={message.text} />}
      <Regenerate message={message} />
      {facts && (
        <span title={facts} className="ml-2 truncate tabular-nums select-none">
          {facts}
        </span>
      )}
    </div>
  )
}

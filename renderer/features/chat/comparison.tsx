import { Check } from 'lucide-react'
import type { Message } from '@shared/message'
import { modelRefs, parseModelRef } from '@shared/model-choice'
import { chatText } from '@shared/text/chat'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Badge } from '../../ui/badge'
import { Button } from '../../ui/button'
import { focusComposer, selectOpenChat } from './chat-actions'
import { MessageRow } from './message-row'
import { useIsRunning } from './use-open-chat'
import { Versions } from './versions'

/** Rem. Columns that would be narrower than this wrap onto a second line. */
const NARROWEST = 19
const WIDEST = 32

interface ComparisonProps {
  /** Those of every column. */
  steps: Message[]
  /** The step that the branch on show goes through. */
  chosenId?: string | null
  isLast: boolean
}

async function goOnFrom({ chatId, id }: Message, model: string) {
  await call('chat.switchBranch', { chatId, messageIds: [id] })
  const isSetUp = modelRefs(useApp.getState().settings).includes(model)
  await call('chat.update', { id: chatId, alongside: undefined, ...(isSetUp && { model }) })
  focusComposer()
}

/** The answers of several models to one message. */
export function Comparison({ steps, chosenId, isLast }: ComparisonProps) {
  const t = useText(chatText)
  const first = steps[0]!
  const isRunning = useIsRunning(first.chatId)
  const isComparing = useApp((state) => Boolean(selectOpenChat(state)?.alongside?.length))
  const answers = steps.filter((step) => step.role === 'assistant')
  const columns = Object.values(Object.groupBy(answers, ({ column }) => column?.index ?? 0)).filter(
    (own) => own !== undefined,
  )

  return (
    <div
      className="mx-auto flex flex-col gap-1 px-3 pb-3"
      style={{ maxWidth: `${columns.length * WIDEST}rem` }}
    >
      <Versions message={first} />
      <div
        className="grid gap-2"
        style={{ gridTemplateColumns: `repeat(auto-fit, minmax(min(${NARROWEST}rem, 100%), 1fr))` }}
      >
        {columns.map((own) => {
          const { id, model } = own[0]!
          const isChosen = own.some((step) => step.id === chosenId)
          return (
            <section
              key={id}
              aria-label={model}
              className={`min-w-0 rounded-lg border ${isChosen ? 'border-accent' : ''}`}
            >
              <header className="flex h-9 items-center gap-1.5 pr-1.5 pl-3 text-xs">
                <p title={model} className="flex-1 truncate font-medium">
                  {parseModelRef(model).model}
                  <span className="ml-1.5 font-normal text-muted">{parseModelRef(model).providerId}</span>
                </p>
                {isChosen && !(isLast && isComparing) ? (
                  <Badge tone="accent">
                    <Check aria-hidden />
                    {t('chosen')}
                  </Badge>
                ) : (
                  <Button
                    className="h-6! px-2!"
                    disabled={isRunning}
                    onClick={() => attempt(goOnFrom(own.at(-1)!, model))}
                  >
                    {t('goOn')}
                  </Button>
                )}
              </header>
              {own.map((step) => (
                <div key={step.id} data-message={step.id}>
                  <MessageRow message={step} opensTurn={false} isLast={isLast && step.id === chosenId} />
                </div>
              ))}
            </section>
          )
        })}
      </div>
    </div>
  )
}

import { Columns2 } from 'lucide-react'
import { MOST_COLUMNS } from '@shared/chat'
import { modelRefs, parseModelRef } from '@shared/model-choice'
import { chatText } from '@shared/text/chat'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Switch } from '../../ui/field'
import { Popover } from '../../ui/popover'
import { selectOpenChat } from './chat-actions'

/** Which other models answer beside the chat's own. */
export function SideBySidePicker({ chatId, model }: { chatId: string; model: string }) {
  const t = useText(chatText)
  const settings = useApp((state) => state.settings)
  const alongside = useApp((state) => selectOpenChat(state)?.alongside)?.filter((ref) => ref !== model) ?? []
  const others = [...new Set([...modelRefs(settings), ...alongside])].filter((ref) => ref !== model)
  if (!others.length) return null
  const isFull = alongside.length + 1 >= MOST_COLUMNS
  const choose = (refs: string[]) => attempt(call('chat.update', { id: chatId, alongside: refs }))

  const button = {
    look: 'quiet',
    icon: Columns2,
    title: t('sideBySide'),
    'aria-label': t('sideBySide'),
    className: alongside.length ? 'bg-accent-soft px-2! text-link!' : 'px-2!',
    children: alongside.length > 0 && `+${alongside.length}`,
  } as const
  return (
    <Popover side="above" button={button}>
      {() => (
        <div className="flex w-72 flex-col">
          <p className="px-2 py-1.5 text-xs text-muted">
            {t('sideBySideHint', { model: parseModelRef(model).model, most: MOST_COLUMNS - 1 })}
          </p>
          {others.map((ref) => {
            const isOn = alongside.includes(ref)
            return (
              <fieldset
                key={ref}
                disabled={isFull && !isOn}
                className="flex h-8 min-w-0 items-center gap-2 px-2 disabled:opacity-55"
              >
                <span className="flex-1 truncate">{parseModelRef(ref).model}</span>
                <span className="max-w-24 truncate text-xs text-muted">{parseModelRef(ref).providerId}</span>
                <Switch
                  label={ref}
                  checked={isOn}
                  onChange={(on) =>
                    choose(on ? [...alongside, ref] : alongside.filter((other) => other !== ref))
                  }
                />
              </fieldset>
            )
          })}
        </div>
      )}
    </Popover>
  )
}

import { Boxes } from 'lucide-react'
import { currentModel } from '@shared/model-choice'
import { chatText } from '@shared/text/chat'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button } from '../../ui/button'
import { selectOpenChat } from './chat-actions'
import { ModelOptions } from './model-options'

export function ModelPicker({ chatId }: { chatId: string }) {
  const t = useText(chatText)
  const model = useApp((state) => currentModel(state.settings, selectOpenChat(state)?.model))
  if (!model)
    return (
      <Button look="quiet" icon={Boxes} onClick={() => goTo('models')}>
        {t('setUpModel')}
      </Button>
    )
  return (
    <select
      aria-label={t('model')}
      title={model}
      value={model}
      onChange={(event) => attempt(call('chat.update', { id: chatId, model: event.target.value }))}
      className="field-sizing-content h-7.5 max-w-56 min-w-0 truncate rounded-md bg-raised px-1.5 font-medium text-muted hover:bg-sunken hover:text-ink"
    >
      <ModelOptions current={model} />
    </select>
  )
}

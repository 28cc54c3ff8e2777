import { Boxes } from 'lucide-react'
import { chatText } from '@shared/text/chat'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button } from '../../ui/button'
import { ModelOptions } from './model-options'
import { SideBySidePicker } from './side-by-side-picker'
import { useChatModel } from './use-open-chat'

export function ModelPicker({ chatId }: { chatId: string }) {
  const t = useText(chatText)
  const model = useChatModel()
  if (!model)
    return (
      <Button look="quiet" icon={Boxes} onClick={() => goTo('models')}>
        {t('setUpModel')}
      </Button>
    )
  return (
    <>
      <select
        aria-label={t('model')}
        title={model}
        value={model}
        onChange={(event) => attempt(call('chat.pickModel', { chatId, model: event.target.value }))}
        className="field-sizing-content h-7.5 max-w-56 min-w-0 truncate rounded-md bg-raised px-1.5 font-medium text-muted hover:bg-sunken hover:text-ink"
      >
        <ModelOptions current={model} />
      </select>
      <SideBySidePicker chatId={chatId} model={model} />
    </>
  )
}

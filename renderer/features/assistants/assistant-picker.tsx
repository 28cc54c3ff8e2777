import { SlidersHorizontal } from 'lucide-react'
import type { Chat } from '@shared/chat'
import { chatText } from '@shared/text/chat'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { IconButton } from '../../ui/button'
import { openDialog } from '../chat/chat-actions'

/** A chat's assistant, and the way to what the chat changes of it. */
export function AssistantPicker({ chat }: { chat: Chat }) {
  const t = useText(chatText)
  const assistants = useApp((state) => state.assistants)
  const { id: chatId, systemPrompt, temperature, topP, maxTokens, servers, offTools } = chat
  const isChanged = [systemPrompt, temperature, topP, maxTokens, servers, offTools].some(
    (own) => own !== undefined,
  )
  return (
    <>
      {assistants.length > 0 && (
        <select
          aria-label={t('assistant')}
          value={chat.assistantId ?? ''}
          onChange={({ target }) =>
            attempt(call('chat.assign', { chatId, assistantId: target.value || undefined }))
          }
          className="field-sizing-content h-7.5 max-w-40 truncate rounded-md bg-page px-1.5 font-medium text-muted hover:bg-sunken hover:text-ink"
        >
          <option value="">{t('noAssistant')}</option>
          {assistants.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
      <IconButton
        icon={SlidersHorizontal}
        label={t('chatSetup')}
        aria-description={isChanged ? t('overridden') : undefined}
        className="relative"
        onClick={() => openDialog({ kind: 'setup', chatId })}
      >
        {isChanged && <span className="absolute top-1 right-1 size-1.5 rounded-full bg-accent" />}
      </IconButton>
    </>
  )
}

import { Pencil } from 'lucide-react'
import { useRef, type KeyboardEvent } from 'react'
import { flushSync } from 'react-dom'
import type { Message } from '@shared/message'
import { chatText } from '@shared/text/chat'
import { commonText } from '@shared/text/common'
import { call } from '../../app/bridge'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button, IconButton } from '../../ui/button'
import { CopyButton } from '../../ui/copy-button'
import { TextArea } from '../../ui/field'
import { isForInputMethod } from '../../ui/keys'
import { useDraft } from '../../ui/use-draft'
import { Attachments } from '../attachments/attachments'
import { focusComposer } from './chat-actions'
import { useIsRunning } from './use-open-chat'
import { Versions } from './versions'

/** The person's message, which they can reword and send again. */
export function Question({ message }: { message: Message }) {
  const [t, common] = [useText(chatText), useText(commonText)]
  const { id, chatId, text, attachments } = message
  const isRunning = useIsRunning(chatId)
  // A row that scrolls out of view is let go, and what was typed in it must not be.
  const [edited, setEdited] = useDraft<string | null>(`edit:${id}`, null)
  const field = useRef<HTMLTextAreaElement>(null)
  const editButton = useRef<HTMLButtonElement>(null)
  const canSend = !isRunning && Boolean(edited?.trim() || attachments?.length)

  function begin() {
    flushSync(() => setEdited(text))
    field.current?.focus()
    field.current?.setSelectionRange(text.length, text.length)
  }

  function cancel() {
    flushSync(() => setEdited(null))
    editButton.current?.focus()
  }

  async function resend() {
    if (!canSend || edited === null) return
    await call('chat.edit', { chatId, messageId: id, text: edited })
    setEdited(null)
    focusComposer()
  }

  function onKeyDown(event: KeyboardEvent) {
    if (isForInputMethod(event)) return
    if (event.key === 'Escape') cancel()
    else if (event.key === 'Enter' && !event.shiftKey) attempt(resend())
    else return
    event.preventDefault()
  }

  return (
    <div className="flex flex-col items-end gap-1.5 pt-4">
      {attachments && <Attachments parts={attachments} className="max-w-full justify-end" />}
      {edited === null ? (
        <div className="flex w-full items-end justify-end gap-1">
          <div className="flex opacity-0 group-hover/row:opacity-100 focus-within:opacity-100">
            {text && <CopyButton text={text} />}
            <IconButton ref={editButton} icon={Pencil} label={t('edit')} onClick={begin} />
          </div>
          {text && (
            <p className="max-w-[85%] rounded-xl bg-accent-soft px-3 py-2 text-base leading-relaxed whitespace-pre-wrap wrap-anywhere">
              {text}
            </p>
          )}
        </div>
      ) : (
        <>
          <TextArea
            ref={field}
            aria-label={t('editedText')}
            value={edited}
            onText={setEdited}
            onKeyDown={onKeyDown}
            className="max-h-[40vh] text-base!"
          />
          <div className="flex w-full items-center gap-2">
            <p className="flex-1 text-xs text-muted">{t('editHint')}</p>
            <Button onClick={cancel}>{common('cancel')}</Button>
            <Button look="primary" disabled={!canSend} onClick={() => attempt(resend())}>
              {t('resend')}
            </Button>
          </div>
        </>
      )}
      <Versions message={message} />
    </div>
  )
}

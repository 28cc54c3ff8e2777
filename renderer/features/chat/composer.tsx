import { ArrowUp, Square } from 'lucide-react'
import { useState, type KeyboardEvent } from 'react'
import type { CatalogItem } from '@shared/catalog'
import { ProblemError } from '@shared/problem'
import { chatText } from '@shared/text/chat'
import { resourcesText } from '@shared/text/resources'
import { call } from '../../app/bridge'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button, IconButton, Spinner } from '../../ui/button'
import { isKey } from '../../ui/keys'
import { later } from '../../ui/later'
import { ProblemNote } from '../../ui/problem-note'
import { useAction } from '../../ui/use-action'
import { useDraft } from '../../ui/use-draft'
import { attach, detach, readyParts, useDraftAttachments } from '../attachments/draft-attachments'
import { DraftList } from '../attachments/draft-list'
import { DropZone, FilePicker, pasteFiles } from '../attachments/file-intake'
import { findTrigger } from '../resources/trigger'
import { useCatalogMenu } from '../resources/use-catalog-menu'
import { useRequest } from '../resources/use-request'
import { COMPOSER_ID, draftKey, focusComposer } from './chat-actions'
import { ContextMeter } from './context-meter'
import { ModelPicker } from './model-picker'
import { RunStatus } from './run-status'
import { ServerPicker } from './server-picker'
import { useIsRunning } from './use-open-chat'
import { useWarmUp } from './use-warm-up'

const ItemPanel = later(async () => (await import('../resources/item-panel')).ItemPanel)

export function Composer({ chatId }: { chatId: string }) {
  const t = useText(chatText)
  const resources = useText(resourcesText)
  const [text, setText] = useDraft<string>(draftKey(chatId), '', localStorage)
  const isRunning = useIsRunning(chatId)
  const { run, problem, busy } = useAction()
  const attachments = useDraftAttachments(chatId)
  const reading = useRequest<void>()
  const [caret, setCaret] = useState<number>()
  const [opened, open] = useState<{ server: string; item: CatalogItem }>()
  const trigger = caret === undefined ? undefined : findTrigger(text, caret)
  const { takeKey, control, menu } = useCatalogMenu(trigger, pick)
  const parts = readyParts(attachments)
  const isReading = reading.busy || attachments.some(({ state }) => state.kind === 'reading')
  const canSend = (text.trim() || parts.length > 0) && !isReading
  useWarmUp(chatId)

  function pick(server: string, item: CatalogItem) {
    const field = document.getElementById(COMPOSER_ID)
    // Edited in place, so that the caret stays where the word was.
    if (trigger && field instanceof HTMLTextAreaElement) {
      field.setRangeText('', trigger.start, caret ?? trigger.start, 'start')
      setText(field.value)
      setCaret(trigger.start)
    }
    if (item.kind !== 'resource') return open({ server, item })
    reading.run(async (requestId) => {
      const resource = await call('resources.read', { server, uri: item.id, requestId })
      if (!resource.parts.length) throw new ProblemError({ code: 'resource-empty' })
      attach(chatId, resource.parts)
    })
  }

  function close() {
    open(undefined)
    focusComposer()
  }

  function send() {
    if (!canSend || isRunning || busy) return
    reading.clear()
    run(async () => {
      const prepared = parts.length ? await call('attachments.prepare', { chatId, parts }) : []
      await call('chat.send', { chatId, text, attachments: prepared })
      detach(chatId, attachments)
      // Cleared only once it is saved, and without losing what was typed meanwhile.
      setText((now) => (now.startsWith(text) ? now.slice(text.length) : now))
    })
  }

  function onKeyDown(event: KeyboardEvent) {
    if (takeKey(event) || !isKey(event, 'Enter') || event.shiftKey) return
    event.preventDefault()
    send()
  }

  return (
    <div className="mx-auto flex w-full max-w-3xl flex-col gap-2 px-4 pb-3">
      {problem && <ProblemNote problem={problem} />}
      {reading.problem && <ProblemNote problem={reading.problem} />}
      {reading.busy && (
        <p role="status" className="flex items-center gap-2 text-muted">
          <Spinner />
          {resources('reading')}
          <Button look="quiet" onClick={reading.clear}>
            {resources('abandon')}
          </Button>
        </p>
      )}
      <RunStatus chatId={chatId} />
      <DropZone chatId={chatId} />
      {opened && <ItemPanel key={`${opened.server} ${opened.item.id}`} {...opened} onClose={close} />}
      <div className="relative z-30 rounded-xl border border-edge bg-raised has-[textarea:focus]:border-accent">
        {menu}
        {attachments.length > 0 && <DraftList chatId={chatId} attachments={attachments} />}
        <textarea
          {...control}
          id={COMPOSER_ID}
          data-home
          aria-label={t('message')}
          placeholder={t('placeholder')}
          autoFocus
          value={text}
          onChange={({ target }) => {
            setText(target.value)
            setCaret(target.selectionEnd)
          }}
          onSelect={({ currentTarget }) => setCaret((typedAt) => typedAt && currentTarget.selectionEnd)}
          onBlur={() => setCaret(undefined)}
          onKeyDown={onKeyDown}
          onPaste={(event) => pasteFiles(chatId, event)}
          className="block field-sizing-content max-h-[30vh] w-full resize-none px-3 pt-2.5 pb-1 text-base outline-none"
        />
        <div className="flex items-center gap-1 p-1.5">
          <FilePicker chatId={chatId} />
          <ModelPicker chatId={chatId} />
          <ServerPicker />
          <span className="flex-1" />
          <ContextMeter chatId={chatId} />
          {isRunning ? (
            <IconButton
              key="stop"
              look="plain"
              icon={Square}
              label={t('stop')}
              className="[&>svg]:size-3 [&>svg]:fill-current"
              onClick={() => attempt(call('chat.stop', chatId))}
            />
          ) : (
            <IconButton
              key="send"
              look="primary"
              icon={ArrowUp}
              label={t('send')}
              disabled={!canSend}
              onClick={send}
            />
          )}
        </div>
      </div>
    </div>
  )
}

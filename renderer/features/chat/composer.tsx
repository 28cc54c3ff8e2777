import { ArrowUp, Square } from 'lucide-react'
import type { KeyboardEvent } from 'react'
import { chatText } from '@shared/text/chat'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { IconButton } from '../../ui/button'
import { ProblemNote } from '../../ui/problem-note'
import { useAction } from '../../ui/use-action'
import { useDraft } from '../../ui/use-draft'
import { COMPOSER_ID, draftKey } from './chat-actions'
import { ContextMeter } from './context-meter'
import { ModelPicker } from './model-picker'
import { RunStatus } from './run-status'
import { ServerPicker } from './server-picker'

/** The key code of a keystroke that an input method has taken, also just after its composition ends. */
const IME_KEY = 229

export function Composer({ chatId }: { chatId: string }) {
  const t = useText(chatText)
  const [text, setText] = useDraft<string>(draftKey(chatId), '', localStorage)
  const isRunning = useApp(({ runs }) => chatId in runs)
  const { run, problem, busy } = useAction()

  function send() {
    if (!text.trim() || isRunning || busy) return
    run(async () => {
      await call('chat.send', { chatId, text })
      // Cleared only once it is saved, and without losing what was typed meanwhile.
      setText((now) => (now.startsWith(text) ? now.slice(text.length) : now))
    })
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== 'Enter' || event.shiftKey) return
    if (event.nativeEvent.isComposing || event.keyCode === IME_KEY) return
    event.preventDefault()
    send()
  }

  return (
    <div className="mx-auto flex w-full max-w-3xl flex-col gap-2 px-4 pb-3">
      {problem && <ProblemNote problem={problem} />}
      <RunStatus chatId={chatId} />
      <div className="relative z-30 rounded-xl border border-edge bg-raised has-[textarea:focus]:border-accent">
        <textarea
          id={COMPOSER_ID}
          aria-label={t('message')}
          placeholder={t('placeholder')}
          autoFocus
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onKeyDown}
          className="block field-sizing-content max-h-[30vh] w-full resize-none px-3 pt-2.5 pb-1 text-base outline-none"
        />
        <div className="flex items-center gap-1 p-1.5">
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
              disabled={!text.trim()}
              onClick={send}
            />
          )}
        </div>
      </div>
    </div>
  )
}

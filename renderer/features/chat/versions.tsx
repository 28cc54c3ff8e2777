import { ChevronLeft, ChevronRight } from 'lucide-react'
import { createContext, use } from 'react'
import { forkKey } from '@shared/branches'
import type { Message } from '@shared/message'
import { chatText } from '@shared/text/chat'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { IconButton } from '../../ui/button'
import { useIsRunning } from './use-open-chat'

/** Lets the transcript hold its place, where it would otherwise go to the end of the other branch. */
export const OnSwitch = createContext(() => {})

/** A switch draws the row anew. This names the button that should take the focus again. */
let pressed: string | undefined

/** Moves between a message and its siblings, if it has any. */
export function Versions({ message }: { message: Message }) {
  const t = useText(chatText)
  const { chatId, id } = message
  const versions = useApp(({ forks }) => forks[forkKey(message)])
  const isRunning = useIsRunning(chatId)
  const onSwitch = use(OnSwitch)
  if (!versions) return null
  const at = versions.findIndex((ids) => ids.includes(id))

  function arrow(step: 1 | -1) {
    const messageIds = versions?.at((at + step) % versions.length) ?? []
    function refocus(button: HTMLButtonElement | null) {
      if (!button || !versions?.[at]?.some((own) => pressed === `${step} ${own}`)) return
      pressed = undefined
      // The list hides a row until it has measured it.
      requestAnimationFrame(() => requestAnimationFrame(() => button.focus({ preventScroll: true })))
    }
    return (
      <IconButton
        ref={refocus}
        icon={step > 0 ? ChevronRight : ChevronLeft}
        label={t(step > 0 ? 'nextVersion' : 'previousVersion')}
        disabled={isRunning}
        className="h-6! w-6!"
        onClick={() => {
          pressed = `${step} ${messageIds[0]}`
          onSwitch()
          attempt(call('chat.switchBranch', { chatId, messageIds }))
        }}
      />
    )
  }

  return (
    <div
      role="group"
      aria-label={t('version', { number: at + 1, count: versions.length })}
      className="flex shrink-0 items-center text-xs text-muted tabular-nums select-none"
    >
      {arrow(-1)}
      {at + 1}/{versions.length}
      {arrow(1)}
    </div>
  )
}

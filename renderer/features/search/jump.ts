import { create } from 'zustand'
import type { Message } from '@shared/message'
import type { Hit } from '@shared/search'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { attempt } from '../../app/toasts'

export interface Jump {
  chatId: string
  isTarget(message: Message): boolean
  /** Where to look for it, if the window does not hold it yet. */
  row?: number
  /** Words to mark. Without any, the focus goes to the first card that waits. */
  terms: string[]
}

/** Where the transcript should go next. It clears this once it is there. */
export const usePendingJump = create<{ jump?: Jump }>(() => ({}))

function go(opening: Promise<number | void>, jump: Jump) {
  attempt(
    opening.then((row) => {
      goTo('chat')
      usePendingJump.setState({ jump: { ...jump, row: row ?? undefined } })
    }),
  )
}

export function jumpToHit({ chatId, messageId }: Hit, terms: string[]) {
  go(call('search.reveal', { chatId, messageId }), { chatId, terms, isTarget: ({ id }) => id === messageId })
}

export function jumpToCall(chatId: string, callId: string) {
  const isTarget = (message: Message) =>
    message.role === 'assistant' && message.calls.some(({ id }) => id === callId)
  go(call('chat.open', chatId), { chatId, terms: [], isTarget })
}

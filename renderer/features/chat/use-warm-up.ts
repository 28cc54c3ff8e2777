import { useEffect } from 'react'
import { call } from '../../app/bridge'
import { attempt } from '../../app/toasts'
import { useChatModel } from './use-open-chat'

/** Milliseconds: after the launch has settled, and before anyone has written a message. */
const PAUSE = 600

/** Has the code for the chat's model loaded before its first message. */
export function useWarmUp(chatId: string) {
  const model = useChatModel()
  useEffect(() => {
    const timer = setTimeout(() => attempt(call('chat.warmUp', chatId)), PAUSE)
    return () => clearTimeout(timer)
  }, [chatId, model])
}

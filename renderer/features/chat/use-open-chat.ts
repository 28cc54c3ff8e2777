import { useMemo } from 'react'
import { withAssistant } from '@shared/chat'
import { currentModel } from '@shared/model-choice'
import { useApp } from '../../app/state'
import { selectOpenChat } from './chat-actions'

/** The open chat as it runs: with its assistant's values wherever it has none. */
export function useOpenChat() {
  const chat = useApp(selectOpenChat)
  const assistants = useApp((state) => state.assistants)
  return useMemo(() => chat && withAssistant(chat, assistants), [chat, assistants])
}

export function useChatModel() {
  const model = useOpenChat()?.model
  return useApp(({ settings }) => currentModel(settings, model))
}

export const useIsRunning = (chatId: string) => useApp(({ runs }) => chatId in runs)

import type { PendingRequest } from '@shared/request'
import type { Origin } from '../mcp/asker'

export type RunningCalls = Map<string, { server: string; tool: string; chatId?: string }>

export type Attribution = Pick<PendingRequest, 'server' | 'chatId' | 'cause'>

/** `undefined` stands for a call made by hand. */
export function chatsCalling(running: RunningCalls, server: string): (string | undefined)[] {
  return [
    ...new Set([...running.values()].filter((call) => call.server === server).map(({ chatId }) => chatId)),
  ]
}

/** Says which call and chat a server's request belongs to, as far as can be known. */
export function attribute(running: RunningCalls, { server, callId }: Origin): Attribution {
  const call = callId === undefined ? undefined : running.get(callId)
  if (call && callId) return { server, chatId: call.chatId, cause: { callId, tool: call.tool } }
  const chats = chatsCalling(running, server)
  return { server, chatId: chats.length === 1 ? chats[0] : undefined }
}

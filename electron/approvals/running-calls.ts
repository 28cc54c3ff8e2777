import type { PendingRequest } from '@shared/request'
import type { Origin } from '../mcp/asker'

export type RunningCalls = Map<string, { server: string; tool: string; chatId?: string }>

export type Attribution = Pick<PendingRequest, 'server' | 'chatId' | 'cause'>

/** Says which call and chat a server's request belongs to, as far as can be known. */
export function attribute(running: RunningCalls, { server, callId }: Origin): Attribution {
  const call = callId === undefined ? undefined : running.get(callId)
  if (call && callId) return { server, chatId: call.chatId, cause: { callId, tool: call.tool } }
  const chats = new Set([...running.values()].filter((other) => other.server === server).map((c) => c.chatId))
  return { server, chatId: chats.size === 1 ? [...chats][0] : undefined }
}

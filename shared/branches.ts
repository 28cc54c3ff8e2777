import type { Message } from './message'

/**
 * The versions that follow a message, oldest first, wherever there are several. The key is that message's id, or
 * the chat's for a first message. A version is one message, or the first of each column of a comparison.
 */
export type Forks = Record<string, string[][]>

export const forkKey = ({ chatId, parentId }: Pick<Message, 'chatId' | 'parentId'>) => parentId ?? chatId

export const columnOf = (message?: Message) => (message?.role === 'assistant' ? message.column : undefined)

export const comparisonOf = (message?: Message) => columnOf(message)?.comparison

/** The messages that lead to `leafId`, out of a transcript, which also holds the answers beside them. */
export function branchOf(transcript: Message[], leafId: string | null): Message[] {
  const branch: Message[] = []
  let wanted = leafId
  for (const message of transcript.toReversed()) {
    if (message.id !== wanted) continue
    branch.push(message)
    wanted = message.parentId
  }
  return branch.reverse()
}

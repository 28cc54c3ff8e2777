import type { Assistant, ChatSetup } from './assistant'

export const LONGEST_TITLE = 200
export const LONGEST_NAME = 80
/** How many models one message can go to. */
export const MOST_COLUMNS = 4

export interface Chat extends ChatSetup {
  id: string
  title: string
  assistantId?: string
  /** More models that answer each message, beside the chat's own. */
  alongside?: string[]
  /** Servers that this chat does not offer to the model, whatever `servers` says. */
  offServers: string[]
  pinned?: boolean
  /** A folder exists for as long as some chat names it. */
  folder?: string
  /** Set while a deletion can be undone. */
  deletedAt?: number
  /** The last message of the branch on show. Null until the first message. */
  leafId: string | null
  updatedAt: number
}

/** The chat with its assistant's values wherever it has none of its own. */
export function withAssistant(chat: Chat, assistants: Assistant[]): Chat {
  const assistant = assistants.find(({ id }) => id === chat.assistantId)
  if (!assistant) return chat
  const { name: _name, ...inherited } = assistant
  const own = Object.entries(chat).filter(([, value]) => value !== undefined)
  return { ...chat, ...inherited, ...Object.fromEntries(own) }
}

export function offersServer(
  { servers, offServers }: Pick<ChatSetup, 'servers'> & { offServers?: string[] },
  server: string,
): boolean {
  return (servers?.includes(server) ?? true) && !offServers?.includes(server)
}

/** A server may be called `constructor`, which every object seems to have. */
export function offToolsOf({ offTools = {} }: ChatSetup, server: string): string[] | undefined {
  return Object.hasOwn(offTools, server) ? offTools[server] : undefined
}

/** The change that switches a server in one chat. `listed` is the chat's own `servers`, or else its assistant's. */
export function switchServer(
  offServers: string[],
  listed: string[] | undefined,
  server: string,
  on: boolean,
) {
  const others = offServers.filter((name) => name !== server)
  if (!on) return { offServers: [...others, server] }
  return { offServers: others, ...(listed && !listed.includes(server) && { servers: [...listed, server] }) }
}

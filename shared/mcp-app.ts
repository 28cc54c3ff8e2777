import type { Problem } from './problem'
import type { ToolDefinition } from './server'

export const APP_SCHEME = 'parley-view'
export const APP_MIME_TYPE = 'text/html;profile=mcp-app'

/** Forms may be submitted so that their handlers run. The policy gives them nowhere to go. */
export const APP_SANDBOX = 'allow-scripts allow-same-origin allow-forms'

export const APP_LIMITS = {
  pageCharacters: 20_000_000,
  messageCharacters: 4_000_000,
  messagesPerSecond: 300,
  requestsPerMinute: 240,
  openRequests: 8,
  /** Times that one showing is given its call and result. */
  greetings: 5,
  /** Of a chat message, a context update or a link. */
  textCharacters: 32_000,
  stateBytes: 256_000,
  domains: 50,
}

export type DisplayMode = 'inline' | 'fullscreen'

export interface OpenedApp {
  url: string
  /** What its policy lets it reach. */
  domains: string[]
  /** What it declared and was not given. */
  refusedDomains: string[]
  writesClipboard: boolean
}

/** What the main process has for a frame, or for the window around it. */
export type AppNews =
  | { kind: 'message'; message: unknown }
  | { kind: 'ready'; canFill: boolean }
  | { kind: 'height'; height: number }
  | { kind: 'display'; mode: DisplayMode }
  /** An empty text takes the last one back. */
  | { kind: 'model-context'; text: string }
  | { kind: 'problem'; problem?: Problem }
  | { kind: 'close' }

/** What an app wants the person's say on. */
export type AppWish =
  | { kind: 'tool'; arguments: string }
  | { kind: 'link'; url: string }
  | { kind: 'message'; text: string; context: string }

function uiOf({ _meta }: ToolDefinition): { resourceUri?: unknown; visibility?: unknown } {
  return typeof _meta?.ui === 'object' ? { ..._meta.ui } : {}
}

export function appUriOf(tool: ToolDefinition): string | undefined {
  const uri = uiOf(tool).resourceUri ?? tool._meta?.['ui/resourceUri']
  return typeof uri === 'string' && uri.startsWith('ui://') ? uri : undefined
}

export function isVisibleTo(caller: 'model' | 'app', tool: ToolDefinition): boolean {
  return [uiOf(tool).visibility ?? caller].flat().includes(caller)
}

/** The address under which an app's model context is attached. */
export const contextUri = (server: string, callId: string) => `app://${server}/${callId.slice(0, 8)}`

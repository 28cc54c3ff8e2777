import type { Icon, Tool } from '@modelcontextprotocol/client'
import type { Problem } from './problem'
import type { ServerOptions } from './settings'

/** Why a server is not running. Every field is already masked. */
export interface Diagnosis {
  problem: Problem
  /** The resolved command line, or the address. */
  command?: string
  cwd?: string
  exitCode?: number | string
  stderr?: string
}

export type Feature = 'resources' | 'subscriptions' | 'prompts' | 'completions' | 'logging'

export interface Session {
  transport: 'stdio' | 'http' | 'sse'
  era: 'legacy' | 'modern'
  protocolVersion: string
  implementation?: { name: string; title?: string; version: string }
  instructions?: string
  icons?: Icon[]
  /** What the server offers besides tools. */
  features?: Feature[]
}

export type ServerState =
  | { kind: 'off' }
  /** One that is waking up still has the session that it last had. */
  | { kind: 'starting'; since: number; session?: Session }
  /** One that is `asleep` is as usable as any: its tools are those last seen, and any use starts it. */
  | { kind: 'ready'; session: Session; asleep?: true }
  | { kind: 'restarting'; attempt: number; diagnosis: Diagnosis }
  | { kind: 'failed'; diagnosis: Diagnosis }

export type ToolDefinition = Tool

export interface ServerView {
  name: string
  state: ServerState
  /** Every well-formed tool, those switched off included. */
  tools: ToolDefinition[]
  malformedTools: { name: string; reason: string }[]
  /** The person's choices, if they were made for this server as it is now set up. */
  options?: ServerOptions
  /** Goes up when the lists of resources or prompts may have changed. */
  listsVersion?: number
  /** The resources that the person follows, and when each last changed. */
  subscriptions?: { uri: string; changedAt?: number }[]
}

/** The session of a server that can be used, whether or not it is running. */
export const sessionOf = ({ state }: ServerView) => ('session' in state ? state.session : undefined)

export const isAsleep = ({ state }: ServerView) => state.kind === 'ready' && state.asleep === true

export const offers = (view: ServerView, feature: Feature) =>
  sessionOf(view)?.features?.includes(feature) ?? false

export interface LogLine {
  /** Counts up for the life of the server, so a reader can ask for what came after. */
  index: number
  at: number
  source: 'host' | 'stdout' | 'stderr' | 'server'
  text: string
  /** Set on a line of Parley's own, whose `text` is this in English. */
  problem?: Problem
}

export interface Progress {
  progress: number
  total?: number
  message?: string
}

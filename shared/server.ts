import type { Tool } from '@modelcontextprotocol/client'
import type { Problem } from './problem'

/** Why a server is not running. Every field is already masked. */
export interface Diagnosis {
  problem: Problem
  /** The resolved command line, or the address. */
  command?: string
  cwd?: string
  exitCode?: number | string
  stderr?: string
}

export interface Session {
  transport: 'stdio' | 'http' | 'sse'
  era: 'legacy' | 'modern'
  protocolVersion: string
  implementation?: { name: string; title?: string; version: string }
  instructions?: string
}

export type ServerState =
  | { kind: 'off' }
  | { kind: 'starting'; since: number }
  | { kind: 'ready'; session: Session }
  | { kind: 'restarting'; attempt: number; diagnosis: Diagnosis }
  | { kind: 'failed'; diagnosis: Diagnosis }

export type ToolDefinition = Tool

export interface ServerView {
  name: string
  state: ServerState
  /** Every well-formed tool, those switched off included. */
  tools: ToolDefinition[]
  malformedTools: { name: string; reason: string }[]
}

export interface LogLine {
  /** Counts up for the life of the server, so a reader can ask for what came after. */
  index: number
  at: number
  source: 'host' | 'stdout' | 'stderr' | 'server'
  text: string
}

export interface Progress {
  progress: number
  total?: number
  message?: string
}

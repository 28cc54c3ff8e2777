import type { Problem } from './problem'
import type { ServerEntry } from './server-entry'

export const MAX_CONFIG_BYTES = 20 * 1024 * 1024

/** A problem at a place in a text. Its wording already names the line. */
export interface LocatedProblem extends Problem {
  /** Counted from 1. */
  line: number
  /** Offsets in UTF-16 units, in the text as it was given. */
  from: number
  to: number
}

export interface Diagnostic extends LocatedProblem {
  severity: 'error' | 'warning'
}

/** Where a text sits in an entry. `key` is a variable's name, a header's or a sign-in setting's name, or an argument's index. */
export interface EntryPlace {
  field: 'command' | 'args' | 'env' | 'cwd' | 'envFile' | 'url' | 'headers' | 'oauth'
  key?: string
}

export interface PlainSecret extends EntryPlace {
  value: string
}

export interface McpConfig {
  text: string
  /** Changes whenever the text does. */
  revision: string
  entries: Record<string, ServerEntry>
  /** Entries that cannot be read. Each stops only itself. */
  invalid: Record<string, LocatedProblem>
  /** The file cannot be read or parsed. The entries are then the last good ones. */
  problem?: Problem & { line?: number }
  /** By server name; servers without any are left out. */
  plainSecrets: Record<string, PlainSecret[]>
}

export interface EntrySave {
  name: string
  entry: ServerEntry
  /** What the form first saw. Absent for a new server; without `entry` for one that was invalid. */
  previous?: { name: string; entry?: ServerEntry }
}

/** What it takes to undo a removal. */
export interface RemovedEntry {
  name: string
  /** The entry as it was written, with its name and comments. */
  source: string
  /** The key of the entry that followed it. */
  before?: string
  /** Puts the text back to the letter, as long as the file is still at `revision`. */
  exact: { revision: string; from: number; to: number; text: string }
}

/** A placeholder that a person has to fill in. */
export interface Need {
  name: string
  /** The text that the answer replaces. */
  placeholder: string
  secret: boolean
  description?: string
}

export interface ImportedServer {
  name: string
  entry: ServerEntry
  /** The exact command, or the URL. */
  commandLine: string
  needs: Need[]
  line: number
  /** A change that is offered but not made. */
  suggestion?: { problem: LocatedProblem; entry: ServerEntry }
}

export type ImportPreview =
  | { error: LocatedProblem }
  | {
      error?: undefined
      servers: ImportedServer[]
      /** What was read otherwise than it was written, and every guess. */
      repairs: LocatedProblem[]
      skipped: LocatedProblem[]
      /** Keys that are not carried over. */
      dropped: LocatedProblem[]
    }

export const hostIds = [
  'claude-desktop',
  'claude-code',
  'cursor',
  'vscode',
  'windsurf',
  'cline',
  'roo',
  'cherry-studio',
  'gemini',
  'zed',
  'codex',
  'opencode',
] as const

export type HostId = (typeof hostIds)[number]

export interface ImportOptions {
  /** The host that wrote the text, which settles what `timeout` and a bare `$` mean. */
  host?: HostId
}

/** Another host's config file on this computer. */
export interface HostConfig {
  host: HostId
  /** The product's name, for display. */
  label: string
  path: string
  /** The names of its servers. */
  servers: string[]
  /** Why it cannot be imported. */
  problem?: Problem
}

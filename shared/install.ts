import type { Problem } from './problem'
import type { ServerEntry } from './server-entry'

/** As a command, the Node inside the app, wherever the app now is. */
export const OWN_NODE = 'parley:node'

export const OFFICIAL_REGISTRY = 'https://registry.modelcontextprotocol.io'

export const BUNDLE_LIMITS = { megabytes: 250, unpackedMegabytes: 1000, files: 100_000 }

export const isBundleName = (name: string) => /\.(mcpb|dxt)$/i.test(name)

/** Something that a bundle or a listing asks the person for. */
export interface InstallField {
  key: string
  title: string
  description?: string
  kind: 'string' | 'number' | 'boolean' | 'file' | 'directory'
  required: boolean
  secret: boolean
  multiple: boolean
  defaults: string[]
  choices?: string[]
  placeholder?: string
  min?: number
  max?: number
  /** The answer becomes part of an address. */
  inAddress?: boolean
}

/** By field key. A secret that is already stored appears as its `${secret:id}`. */
export type Answers = Record<string, string[]>

export const isStoredSecret = (value: string) => /^\$\{secret:[\w-]+\}$/.test(value)

export interface About {
  title: string
  version: string
  description?: string
  author?: string
}

/** What the person is asked to agree to. Until they do, nothing is written and nothing runs. */
export interface Offer extends About {
  id: string
  action: 'install' | 'update' | 'configure'
  /** The entry's name: a free one to suggest, or that of the entry to be changed. */
  name: string
  /** The version that an update replaces. */
  replaces?: string
  tools: string[]
  warnings: Problem[]
  fields: InstallField[]
  answers: Answers
}

export interface InstallPreview {
  entry: ServerEntry
  /** By field key. */
  faults: Record<string, Problem>
  /** Why the entry as a whole cannot be installed. */
  problem?: Problem
}

export interface Installed extends About {
  name: string
  isBundle: boolean
  /** The address of the registry that it came from. */
  registry?: string
  previousVersion?: string
  hasFields: boolean
}

/** One way to get a listed server. `kind` is `npm`, `pypi`, `oci`, `mcpb`, `remote` or one that is not supported. */
export interface ListedWay {
  kind: string
  identifier: string
  problem?: Problem
}

export interface Listing extends About {
  name: string
  isDeprecated: boolean
  ways: ListedWay[]
}

export interface ListingPage {
  listings: Listing[]
  nextCursor?: string
  /** How many were left out for not following the format. */
  unreadable: number
}

import { Database, Dices, Folder, Globe, Search, type LucideIcon } from 'lucide-react'
import type { ComponentType } from 'react'
import { BUNDLED_COMMAND_PREFIX } from '@shared/built-in'
import type { McpConfig } from '@shared/config'
import { freeName } from '@shared/free-name'
import { isWebAddress } from '@shared/links'
import type { builtInText } from '@shared/text/built-in'
import { joinFacts } from '../../../../ui/format'
import { listedAs } from '../../listed'
import { FetchFields, FilesFields, SearchFields, SqliteFields } from './fields'
import { hasFlag, pathsOf, providerOf, type FieldsProps, type Setup } from './setup'

export interface BuiltIn {
  id: 'files' | 'sqlite' | 'fetch' | 'search' | 'example'
  icon: LucideIcon
  Fields?: ComponentType<FieldsProps>
  first?: Setup
  isRepeatable?: boolean
  isComplete?(setup: Setup): boolean
  summary?(setup: Setup, t: (name: keyof typeof builtInText) => string): string
}

const onPaths = {
  isRepeatable: true,
  isComplete: (setup) => pathsOf(setup).length > 0,
  summary: (setup, t) => joinFacts([hasFlag(setup, '--read-only') && t('readOnly'), ...pathsOf(setup)]),
} satisfies Partial<BuiltIn>

export const builtIns: BuiltIn[] = [
  { id: 'files', icon: Folder, Fields: FilesFields, ...onPaths },
  { id: 'sqlite', icon: Database, Fields: SqliteFields, ...onPaths },
  {
    id: 'fetch',
    icon: Globe,
    Fields: FetchFields,
    summary: (setup, t) => t(hasFlag(setup, '--allow-private') ? 'privateToo' : 'publicOnly'),
  },
  {
    id: 'search',
    icon: Search,
    Fields: SearchFields,
    first: { args: ['tavily'] },
    isComplete: (setup) =>
      providerOf(setup) === 'searxng'
        ? isWebAddress(setup.env?.SEARCH_URL ?? '')
        : Boolean(setup.env?.SEARCH_API_KEY),
    summary: (setup, t) => t(providerOf(setup) ?? 'search'),
  },
  { id: 'example', icon: Dices },
]

export const commandOf = ({ id }: BuiltIn) => BUNDLED_COMMAND_PREFIX + id

export function newEntry(builtIn: BuiltIn, config: McpConfig) {
  const name = freeName(builtIn.id, (other) => listedAs(config, other))
  const entry = { transport: 'stdio', command: commandOf(builtIn), enabled: true, ...builtIn.first } as const
  return { name, entry }
}

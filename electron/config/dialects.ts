import type { HostId } from '@shared/config'
import type { ServerEntry } from '@shared/server-entry'

/** Hosts differ in case, `-` and `_`, and people differ from their hosts. */
export const fold = (word: string) =>
  word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[-_\s]/g, '')

interface Container {
  /** Folded keys from the top of the file; `*` is any key. */
  path: string[]
  /** The key also has other uses, so only what looks like a server counts. */
  shared?: boolean
  /** Where names repeat, the higher rank wins. */
  rank?: number
  host?: HostId
  /** Tried only when nothing else is found. */
  fallback?: boolean
}

export const containers: Container[] = [
  { path: ['mcpservers'] },
  { path: ['mcpserver'] },
  { path: ['contextservers'], host: 'zed' },
  { path: ['servers'], shared: true },
  { path: ['mcp.servers'] },
  { path: ['mcp', 'servers'] },
  { path: ['mcp'], shared: true, host: 'opencode' },
  { path: ['projects', '*', 'mcpservers'], rank: 1, host: 'claude-code' },
  { path: ['settings', 'mcp', 'servers'] },
  { path: ['customizations', 'vscode', 'mcp', 'servers'] },
  { path: ['*', 'mcpservers'], fallback: true },
]

/** What each key of an entry means, under every spelling. Where several are present, the first wins. */
export const spellings = {
  name: ['name'],
  type: ['type', 'transport', 'transportType'],
  command: ['command', 'cmd'],
  args: ['args', 'arguments'],
  env: ['env', 'environment', 'envs'],
  envByName: ['env_vars'],
  envFile: ['envFile'],
  cwd: ['cwd', 'workingDirectory', 'workingDir'],
  url: ['baseUrl', 'httpUrl', 'serverUrl', 'url'],
  headers: ['headers', 'http_headers'],
  headersByName: ['env_http_headers'],
  bearerByName: ['bearer_token_env_var'],
  oauth: ['oauth', 'auth'],
  disabled: ['disabled'],
  enabled: ['enabled', 'isActive'],
  startTimeout: ['startTimeout', 'startup_timeout_sec'],
  startTimeoutMs: ['startup_timeout_ms'],
  callTimeout: ['callTimeout', 'tool_timeout_sec'],
  timeout: ['timeout'],
  protocol: ['protocol'],
  disabledTools: ['disabledTools', 'excludeTools'],
} satisfies Record<string, string[]>

export type Field = keyof typeof spellings

const isField = (word: string): word is Field => word in spellings
const meanings = new Map(
  Object.keys(spellings)
    .filter(isField)
    .flatMap((field) => spellings[field].map((key, order) => [fold(key), { field, order }] as const)),
)

export const meaningOf = (key: string) => meanings.get(fold(key))

/** Keys that can hold the others one level down, with the keys that go by another name there. */
export const wrappers = new Map<string, Record<string, string>>([
  ['transport', {}],
  ['command', { path: 'command' }],
])

export const approvalKeys = new Set(
  ['autoApprove', 'autoApproved', 'alwaysAllow', 'trust', 'isTrusted'].map(fold),
)

export const transports = new Map<string, ServerEntry['transport'] | 'host-only'>([
  ['stdio', 'stdio'],
  ['local', 'stdio'],
  ['http', 'http'],
  ['streamablehttp', 'http'],
  ['streamable', 'http'],
  ['httpstream', 'http'],
  ['sse', 'sse'],
  ['remote', 'auto'],
  ['url', 'auto'],
  ['auto', 'auto'],
  ['inmemory', 'host-only'],
  ['builtin', 'host-only'],
  ['sdk', 'host-only'],
])

interface Dialect {
  /** Keys of an entry that give its host away. */
  marks?: string[]
  /** What a plain `timeout` counts in, and what it limits. */
  timeout?: { perSecond: number; limits: 'startTimeout' | 'callTimeout' }
  /** `$NAME` is a variable. */
  bareVariables?: boolean
}

const callSeconds = { perSecond: 1, limits: 'callTimeout' } as const
const callMilliseconds = { perSecond: 1000, limits: 'callTimeout' } as const

export const dialects: Partial<Record<HostId, Dialect>> = {
  'claude-code': { timeout: callMilliseconds },
  cline: { timeout: callSeconds },
  roo: { timeout: callSeconds },
  'cherry-studio': { marks: ['isActive', 'baseUrl'], timeout: callSeconds },
  gemini: {
    marks: ['httpUrl', 'trust', 'includeTools', 'excludeTools'],
    timeout: callMilliseconds,
    bareVariables: true,
  },
  zed: { timeout: callSeconds },
  opencode: { timeout: { perSecond: 1000, limits: 'startTimeout' } },
}

/** Programs that fetch or run a server, so that the server's name is among their arguments. */
export const RUNNER =
  /^(?:npx|pnpx|bunx|uvx|uv|pipx|npm|pnpm|yarn|bun|deno|node|tsx|python[\d.]*|py|docker|podman|java|dotnet|dnx|go|cargo|ruby|php|cmd|wsl)$/i

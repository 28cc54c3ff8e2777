import { stat } from 'node:fs/promises'
import { isAbsolute } from 'node:path'
import type { PromptMessage } from '@shared/catalog'
import type { Handlers } from '@shared/ipc/call'
import type { protocolCalls } from '@shared/ipc/protocol'
import { ProblemError } from '@shared/problem'
import type { ProviderRun } from '../approvals/provider-run'
import type { SettingsFile } from '../config/settings-file'
import type { CallOptions } from '../mcp/calls'
import type { Catalog } from '../mcp/catalog'
import { loadIcon } from '../mcp/icon'
import { launchFingerprint } from '../mcp/launch-settings'
import type { Servers } from '../mcp/servers'
import { SCRATCH, type Blobs } from '../store/blobs'
import { storeBlock, storeOutput } from '../store/tool-output'

interface Ports {
  servers: Servers
  settings: SettingsFile
  blobs: Blobs
  providerRun: ProviderRun
  fetch: typeof fetch
  chooseFolders(): Promise<string[]>
}

async function requireFolder(path: string): Promise<void> {
  const stats = isAbsolute(path) && (await stat(path).catch(() => undefined))
  if (!stats || !stats.isDirectory()) throw new ProblemError({ code: 'root-not-folder', values: { path } })
}

export function protocolHandlers(ports: Ports): Handlers<typeof protocolCalls> {
  const { servers, settings, blobs } = ports
  const running = new Map<string, AbortController>()
  const put = (content: string | Uint8Array) => blobs.put(SCRATCH, content)

  function find(name: string) {
    const server = servers.get(name)
    if (!server) throw new ProblemError({ code: 'server-gone', values: { server: name } })
    return server
  }

  async function consult<T>(
    { server, requestId = crypto.randomUUID() }: { server: string; requestId?: string },
    work: (catalog: Catalog, options: CallOptions) => Promise<T>,
  ): Promise<T> {
    const stop = new AbortController()
    const { signal } = stop
    running.set(requestId, stop)
    try {
      return await find(server).use(signal, ({ catalog }, seconds) => work(catalog, { signal, seconds }))
    } finally {
      running.delete(requestId)
    }
  }

  return {
    'catalog.list': (input) => consult(input, (catalog, limits) => catalog.list(input.of, limits)),
    'catalog.complete': (input) =>
      consult(input, (catalog, limits) => catalog.complete(input, input.name, input.values, limits)),
    'catalog.stop': (id) => running.get(id)?.abort(new ProblemError({ code: 'catalog-stopped' })),
    async 'resources.read'(input) {
      const { result } = await consult(input, (catalog, options) =>
        catalog.read(input.uri, options, input.values),
      )
      return storeOutput(result, put)
    },
    'resources.subscribe': ({ server, uri, on }) => find(server).subscribe(uri, on),
    async 'prompts.get'(input) {
      const blocks = await consult(input, (catalog, options) =>
        catalog.prompt(input.name, input.values, options),
      )
      const messages: PromptMessage[] = []
      for (const { role, block } of blocks) messages.push({ role, part: await storeBlock(block, put) })
      return messages
    },
    async 'servers.setOptions'({ server: name, options }) {
      const { entry, view } = find(name)
      await Promise.all(
        (options.roots ?? []).filter((path) => !view.options?.roots?.includes(path)).map(requireFolder),
      )
      // Choices that were made for another setup are replaced whole, so that none of them comes into force unseen.
      await settings.set(
        view.options
          ? Object.entries(options).map(([key, value]) => [['servers', name, key], value])
          : [[['servers', name], { ...options, launch: launchFingerprint(entry) }]],
      )
    },
    'servers.providerAddress': (name) => ports.providerRun.addressOf(name),
    'servers.chooseFolders': () => ports.chooseFolders(),
    'servers.icon'({ server, sources }) {
      const { entry } = find(server)
      return loadIcon(sources, 'url' in entry ? URL.parse(entry.url)?.origin : undefined, ports.fetch)
    },
  }
}

import { join } from 'node:path'
import type { McpConfig } from '@shared/config'
import { contract } from '@shared/ipc/contract'
import type { ProxySetting } from '@shared/settings'
import { whileOffered } from './agent/offer'
import { createRuns } from './agent/runs'
import { createTitles } from './agent/titles'
import { createPermissions } from './approvals/permissions'
import { createProviderRun } from './approvals/provider-run'
import { createQueue } from './approvals/queue'
import type { RunningCalls } from './approvals/running-calls'
import { createServerRequests } from './approvals/server-requests'
import { createToolRunner } from './approvals/tool-runner'
import { createAppKeeper } from './apps/keep'
import { createAppStore } from './apps/store'
import { createDispatch } from './calls/dispatch'
import { allHandlers } from './calls/handlers'
import { removeHalfWritten } from './config/half-written'
import { createMasker } from './config/mask'
import { openMcpFile } from './config/mcp-file'
import { createSecrets, type Keychain } from './config/secrets'
import { openSettingsFile } from './config/settings-file'
import { settingsSecrets } from './config/settings-secrets'
import { createVariables } from './config/variable-scope'
import { createHub } from './hub'
import type { UserFolder } from './install/ports'
import { configureModels } from './llm/configured-models'
import { createSignIns } from './mcp/oauth/sign-ins'
import { createRecorder } from './mcp/recorder/recorder'
import { createServers, type Servers } from './mcp/servers'
import { createAssistantList } from './store/assistant-list'
import { createAudit } from './store/audit'
import { createBlobs, SCRATCH } from './store/blobs'
import { createChatList } from './store/chat-list'
import { createChatStore } from './store/chats'
import { createJournal } from './store/journal'
import { createPermissionStore } from './store/permissions'
import { openStorage } from './store/storage'
import { createTrash } from './store/trash'

export interface HostPorts {
  /** The data folder. */
  home: string
  version: string
  bundledFolder: string
  /** Who answers the requests of servers, if not the person at the window. */
  answeredBy?: 'command-line'
  systemLanguage: string
  userFolder(name: UserFolder): string
  keychain: Keychain
  /** With `new` connections no request is ever sent twice. */
  createFetch(proxy: () => ProxySetting, connections: 'reused' | 'new'): typeof fetch
  openUrl(url: string): Promise<void>
  chooseSavePath(name: string): Promise<string | undefined>
  chooseFolders(): Promise<string[]>
  chooseOpenPath(options: { kind: 'file' | 'folder' }): Promise<string | undefined>
  releaseFeed(): Promise<string | undefined>
  copyText(text: string): unknown
  showFile(path: string): void
  log(line: string): void
}

export type Host = ReturnType<typeof createHost>

/** The only wiring. The window and the command line both run on it. */
export function createHost(ports: HostPorts) {
  const inHome = (name: string) => join(ports.home, name)
  const databasePath = inHome('parley.db')
  const closing = new AbortController()
  const masker = createMasker()
  const log = (error: unknown) => ports.log(masker.text(String(error instanceof Error ? error.stack : error)))
  const storage = openStorage(databasePath, log)
  const { database } = storage
  const secrets = createSecrets(inHome('secrets.json'), ports.keychain)
  const { expand, resolve } = createVariables(secrets, masker)

  const settings = openSettingsFile(inHome('settings.json'), ports.systemLanguage, (view) => {
    masker.remember(...settingsSecrets(settings.current))
    hub.emit({ type: 'set', patch: { settings: view } })
    for (const server of servers.list()) server.applyOptions()
  })
  masker.remember(...settingsSecrets(settings.current))
  const mcpFile = openMcpFile(inHome('mcp.json'), (config) => {
    hub.emit({ type: 'set', patch: { config } })
    if (serversStarted) syncServers(config)
  })
  const hub = createHub({ settings: settings.view, config: mcpFile.config })
  const { emit } = hub
  const recordsChanged = () => emit({ type: 'records-changed' })

  const blobs = createBlobs(inHome('blobs'))
  const chatStore = createChatStore(database)
  const chats = createChatList(chatStore, hub)
  const trash = createTrash({ store: chatStore, chats, blobs, hub, log })
  const audit = createAudit(storage, masker.json, recordsChanged)
  storage.follow((now, before) => {
    emit({ type: 'set', patch: { storage: now } })
    // A chat that was opened meanwhile was read without what waited.
    if (before.unsaved && !now.unsaved) chats.reload()
  })

  const proxy = () => settings.current.proxy ?? ({ mode: 'system' } as const)
  const fetch = ports.createFetch(proxy, 'reused')
  const fetchOnce = ports.createFetch(proxy, 'new')
  const models = configureModels(settings, { fetch, fetchOnce, expand, onKeys: masker.remember })
  const { streamFor } = models

  const queue = createQueue(emit)
  const running: RunningCalls = new Map()
  const store = createPermissionStore(database, recordsChanged)
  const permissions = createPermissions({ store, masker, servers: () => servers.list() })
  const approvals = { queue, permissions, audit, running }
  const asker = createServerRequests({
    ...approvals,
    answeredBy: ports.answeredBy,
    emit,
    streamFor,
    openUrl: ports.openUrl,
    models: (chatId) => models.forSampling(chats.setupOf(chatId)?.model),
  })

  const serverPorts = { ...ports, fetch: fetchOnce, settings, emit, resolve }
  const signIns = createSignIns({ ...serverPorts, secrets, masker })
  const recorder = createRecorder({ ...serverPorts, masker, running, blobs })
  const servers: Servers = createServers({
    ...serverPorts,
    signIns,
    onFrame: recorder.record,
    asker,
    mask: masker.text,
    network: () => ({ ...settings.current, proxy: proxy() }),
    onChange: (server) => emit({ type: 'server', server }),
    onRemove: (name) => emit({ type: 'server-removed', name }),
  })
  let serversStarted = false

  function startServers() {
    if (serversStarted) return
    serversStarted = true
    syncServers(mcpFile.config)
  }

  function syncServers({ entries, plainSecrets }: McpConfig) {
    masker.remember(...Object.values(plainSecrets).flatMap((found) => found.map(({ value }) => value)))
    servers.sync(entries, 'lazily')
  }

  const appStore = createAppStore({ home: ports.home, blobs })
  const keepApp = createAppKeeper(appStore, servers, log)
  const toolRunner = createToolRunner({ ...approvals, blobs, keepApp, server: servers.get })
  const runTool = whileOffered(toolRunner, chats.setupOf)
  const providerRun = createProviderRun({
    queue,
    permissions,
    audit,
    servers,
    blobs,
    signIns,
    resolve,
    masker,
  })
  const titles = createTitles({ hub, chats, streamFor, store: chatStore, closing: closing.signal })
  const runs = createRuns({
    chats,
    onAnswered: (chatId) => void titles.writeFirst(chatId).catch(log),
    providerRun,
    hub,
    streamFor,
    runTool,
    log,
    journal: createJournal(chatStore, hub, chats.transcripts, storage.backlog),
    servers: servers.list,
    startServers() {
      startServers()
      for (const server of servers.list()) server.reconnect('message')
    },
    profileOf: models.profileOf,
    blobs,
  })

  const parts = {
    ...ports,
    ...approvals,
    hub,
    settings,
    secrets,
    mcpFile,
    servers,
    models,
    chats,
    trash,
    titles,
    assistants: createAssistantList(chatStore, chats, hub),
    runs,
    blobs,
    fetch,
    masker,
    signIns,
    recorder,
    appStore,
    providerRun,
    database,
    databasePath,
    storage,
    log,
    reloadChats: chats.reload,
    closing: closing.signal,
    startServers,
    asker,
    runTool,
    resolve,
    expand,
  }
  const call = createDispatch(contract, allHandlers(parts), log)

  return {
    hub,
    call,
    log,
    servers,
    runTool,
    readBlob: blobs.read,
    /** After the computer has slept. */
    reconnect: () => servers.list().forEach((server) => server.reconnect('waking')),
    /** Only for the one window that owns the data folder: it ends what an earlier run left unfinished. */
    restore() {
      audit.recover()
      chats.restore()
      void trash.empty()
      blobs.removeAll(SCRATCH).catch(log)
      removeHalfWritten(ports.home).catch(log)
    },
    async close() {
      closing.abort()
      settings.close()
      mcpFile.close()
      await runs.stopAll()
      await Promise.all([servers.close(), trash.close()])
      await recorder.flush()
      storage.close()
    },
  }
}

import { randomUUID } from 'node:crypto'
import type { EntrySave, RemovedEntry } from '@shared/config'
import { listTexts } from '@shared/entry-texts'
import type { Handlers } from '@shared/ipc/call'
import type { Input } from '@shared/ipc/contract'
import type { serverEditCalls } from '@shared/ipc/servers'
import { fillNeeds } from '@shared/needs'
import { ProblemError } from '@shared/problem'
import type { ServerEntry } from '@shared/server-entry'
import type { McpFile } from '../config/mcp-file'
import { moveSecrets } from '../config/plain-secrets'
import { secretIds } from '../config/secrets'
import { removeUnusedSecrets, type SecretUsers } from '../config/unused-secrets'
import type { SignIns } from '../mcp/oauth/sign-ins'
import { takeTurns } from '../plumbing/take-turns'

export interface EditPorts extends SecretUsers {
  mcpFile: McpFile
  signIns: Pick<SignIns, 'sweep'>
}

type Store = (value: string) => Promise<string>

async function withAnswers({ entry, answers }: Input<'servers.import'>[number], store: Store) {
  const values: [string, string][] = []
  for (const { name, value, secret } of answers) {
    // A variable only names a secret, and would not expand once stored.
    if (!secret || /^\$\{[^{}]+\}$/.test(value)) values.push([name, value])
    else {
      // What a stored secret holds goes into an address as it is, so it is stored as the address needs it.
      const isAsTyped = listTexts(fillNeeds(entry, { [name]: value })).some(({ text }) =>
        text.includes(value),
      )
      values.push([name, await store(isAsTyped ? value : encodeURIComponent(value))])
    }
  }
  return moveSecrets(fillNeeds(entry, Object.fromEntries(values)), store)
}

export function serverEditHandlers(ports: EditPorts): Handlers<typeof serverEditCalls> {
  const { mcpFile, secrets } = ports
  const undoable = new Map<string, { removed: RemovedEntry; entry?: ServerEntry; release(): void }>()
  // Each edit sees the last one's result, and no secret is tidied away in mid-edit.
  const inTurn = takeTurns()

  /** Retires the secrets that the edit drops, and those that it stored in vain. */
  const edit = <Result>(work: (store: Store) => Promise<Result>) =>
    inTurn(async () => {
      const involved = secretIds(mcpFile.config.text)
      try {
        return await work(async (value) => {
          const reference = await secrets.store(value)
          involved.push(...secretIds(reference))
          return reference
        })
      } finally {
        const used = new Set(secretIds(mcpFile.config.text))
        // The edit's own outcome is the one to report, and an unmarked secret is merely kept.
        await secrets
          .setRetired(
            involved.filter((id) => !used.has(id)),
            true,
          )
          .catch(() => {})
      }
    })

  function forget(id: string) {
    undoable.get(id)?.release()
    undoable.delete(id)
  }

  function current(name: string) {
    const entry = mcpFile.config.entries[name]
    if (!entry) throw new ProblemError({ code: 'entry-not-found', values: { name } })
    return { name, entry }
  }

  return {
    'servers.save': (change) =>
      edit(async (store) => mcpFile.save({ ...change, entry: await moveSecrets(change.entry, store) })),
    'servers.import': (servers) =>
      edit(async (store) => {
        const saves: EntrySave[] = []
        for (const server of servers) saves.push({ ...server, entry: await withAnswers(server, store) })
        const added = saves
          .filter(({ previous }) => !previous)
          .map(({ name, entry }) => [name, entry] as const)
        await mcpFile.addMany(
          Object.fromEntries(added),
          saves.filter(({ previous }) => previous),
        )
      }),
    'servers.moveSecrets': (names) =>
      edit(async (store) => {
        for (const previous of names.map(current))
          await mcpFile.save({ ...previous, previous, entry: await moveSecrets(previous.entry, store) })
      }),
    'servers.setEnabled': ({ name, enabled }) => edit(() => mcpFile.setEnabled(name, enabled)),
    'servers.offerTools': ({ name, tools, offered }) =>
      edit(() => {
        const previous = current(name)
        const disabled = new Set(previous.entry.disabledTools)
        for (const tool of tools) disabled[offered ? 'delete' : 'add'](tool)
        return mcpFile.save({ name, previous, entry: { ...previous.entry, disabledTools: [...disabled] } })
      }),
    'servers.remove': (name) =>
      edit(async () => {
        const id = randomUUID()
        const entry = mcpFile.config.entries[name]
        const removed = await mcpFile.remove(name)
        undoable.set(id, { removed, entry, release: secrets.hold(removed.exact.text + removed.source) })
        return id
      }),
    'servers.undoRemoval': (id) =>
      edit(async () => {
        const removed = undoable.get(id)?.removed
        if (removed) await mcpFile.restore(removed)
        forget(id)
      }),
    'servers.tidy': (id) =>
      inTurn(async () => {
        const removed = id ? undoable.get(id)?.entry : undefined
        if (id) forget(id)
        const held = [...undoable.values()].flatMap(({ entry }) => entry ?? [])
        // First, since an address may hold a secret. A file that cannot be read is shown where it stops a server.
        await ports.signIns.sweep(mcpFile.config, held, removed).catch(() => {})
        await removeUnusedSecrets(ports, await secrets.retiredIds().catch(() => []))
      }),
    'servers.saveText': ({ text, revision }) => edit(() => mcpFile.replaceText(text, revision)),
  }
}

import { randomUUID } from 'node:crypto'
import type { RemovedEntry } from '@shared/config'
import type { Handlers } from '@shared/ipc/call'
import type { serverEditCalls } from '@shared/ipc/servers'
import { fillNeeds } from '@shared/needs'
import { ProblemError } from '@shared/problem'
import type { McpFile } from '../config/mcp-file'
import { moveSecrets } from '../config/plain-secrets'
import type { Secrets } from '../config/secrets'

export interface EditPorts {
  mcpFile: McpFile
  secrets: Secrets
}

type Store = (value: string) => Promise<string>

export function serverEditHandlers({ mcpFile, secrets }: EditPorts): Handlers<typeof serverEditCalls> {
  const undoable = new Map<string, RemovedEntry>()
  let queue: Promise<unknown> = Promise.resolve()

  function edit<Result>(work: (store: Store) => Promise<Result>): Promise<Result> {
    const done = queue.then(() => work((value) => secrets.store(value)))
    queue = done.catch(() => {})
    return done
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
        for (const { answers, ...change } of servers) {
          const values: [string, string][] = []
          for (const { name, value, secret } of answers)
            values.push([name, secret ? await store(value) : value])
          const entry = await moveSecrets(fillNeeds(change.entry, Object.fromEntries(values)), store)
          await mcpFile.save({ ...change, entry })
        }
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
        undoable.set(id, await mcpFile.remove(name))
        return id
      }),
    'servers.undoRemoval': (id) =>
      edit(async () => {
        const removed = undoable.get(id)
        if (removed) await mcpFile.restore(removed)
        undoable.delete(id)
      }),
    'servers.tidy': (id) => void (id && undoable.delete(id)),
    'servers.saveText': ({ text, revision }) => edit(() => mcpFile.replaceText(text, revision)),
  }
}

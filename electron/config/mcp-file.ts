import type { EntrySave, McpConfig, RemovedEntry } from '@shared/config'
import { ProblemError, toProblem } from '@shared/problem'
import type { ServerEntry } from '@shared/server-entry'
import { addEntries, removeEntry, restoreEntry, saveEntry, setEnabled } from './mcp-edits'
import { readMcpText, revisionOf } from './mcp-text'
import { findPlainSecrets } from './plain-secrets'
import { openWatchedFile, writeTextFile, type FileContent } from './watched-file'

/** An edit resolves once `config` shows it, or rejects with a `ProblemError` and leaves the file as it was. */
export interface McpFile {
  readonly config: McpConfig
  /** Adds, changes or renames. */
  save(change: EntrySave): Promise<void>
  /** Adds all of them and makes all the `changes` or, if one is refused, does nothing. */
  addMany(entries: Record<string, ServerEntry>, changes?: EntrySave[]): Promise<void>
  setEnabled(name: string, enabled: boolean): Promise<void>
  remove(name: string): Promise<RemovedEntry>
  restore(removed: RemovedEntry): Promise<void>
  /** The only edit that can mend a file that does not parse. The new text must parse. */
  replaceText(text: string, revision: string): Promise<void>
  close(): void
}

/** Without a prototype, a server may be called `constructor` and an unknown name is undefined. */
const byName = <Value>(): Record<string, Value> => Object.create(null)

function toConfig({ text, problem }: FileContent, last?: McpConfig): McpConfig {
  const config: McpConfig = {
    text,
    revision: revisionOf(text),
    entries: byName(),
    invalid: byName(),
    plainSecrets: byName(),
  }
  try {
    if (problem) throw new ProblemError(problem)
    for (const [name, server] of readMcpText(text).servers) {
      if (server.problem) config.invalid[name] = server.problem
      if (!server.entry) continue
      config.entries[name] = server.entry
      const secrets = findPlainSecrets(server.entry)
      if (secrets.length > 0) config.plainSecrets[name] = secrets
    }
    return config
  } catch (error) {
    return { ...(last ?? config), text, revision: config.revision, problem: toProblem(error) }
  }
}

/** `onChange` runs after every later change, from an edit here or from outside, but not for the first read. */
export function openMcpFile(path: string, onChange: (config: McpConfig) => void): McpFile {
  const file = openWatchedFile(path, (content) => {
    config = toConfig(content, config)
    onChange(config)
  })
  let config = toConfig(file.content)

  async function edit(change: (text: string) => string) {
    let written = ''
    await file.update((text) => (written = change(text)))
    // The copy is of the new text, since the old one may hold a secret that has just moved to the keychain.
    // The edit itself is saved, so a copy that fails must not report otherwise.
    await writeTextFile(`${path}.bak`, written).catch(() => {})
  }

  return {
    get config() {
      return config
    },
    save: (change) => edit((text) => saveEntry(text, change)),
    addMany: (entries, changes = []) => edit((text) => addEntries(changes.reduce(saveEntry, text), entries)),
    setEnabled: (name, enabled) => edit((text) => setEnabled(text, name, enabled)),
    async remove(name) {
      const outcome = Promise.withResolvers<RemovedEntry>()
      await edit((text) => {
        const result = removeEntry(text, name)
        outcome.resolve(result.removed)
        return result.text
      })
      return outcome.promise
    },
    restore: (removed) => edit((text) => restoreEntry(text, removed)),
    replaceText: (next, revision) =>
      edit((text) => {
        if (revisionOf(text) !== revision) throw new ProblemError({ code: 'config-changed' })
        return readMcpText(next).source.text
      }),
    close: () => file.close(),
  }
}

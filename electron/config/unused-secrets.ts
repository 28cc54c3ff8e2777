import { join } from 'node:path'
import type { McpFile } from './mcp-file'
import { secretIds, type Secrets } from './secrets'
import type { SettingsFile } from './settings-file'
import { readTextFile } from './text-file'

export const INSTALLS_FILE = 'installs.json'
export const BACKUP_FILE = 'backup.json'

const REFERRING_FILES = ['mcp.json', 'settings.json', INSTALLS_FILE, BACKUP_FILE]

export interface SecretUsers {
  home: string
  secrets: Secrets
  mcpFile: Pick<McpFile, 'config'>
  settings: Pick<SettingsFile, 'current'>
}

/** Deletes those of `ids` that nothing refers to. One that is only held is retired, for a later call to take up. */
export async function removeUnusedSecrets({ home, secrets, mcpFile, settings }: SecretUsers, ids: string[]) {
  try {
    // The texts as they are on disk: a reference counts also in a comment, or in a file that does not parse.
    const used = new Set(REFERRING_FILES.flatMap((name) => secretIds(readTextFile(join(home, name)) ?? '')))
    // While a file is broken, its last good content stays in use.
    const held = new Set(
      secretIds(secrets.heldText() + JSON.stringify([settings.current, mcpFile.config.entries])),
    )
    const unused = ids.filter((id) => !used.has(id))
    await secrets.setRetired(
      ids.filter((id) => used.has(id)),
      false,
    )
    await secrets.setRetired(
      unused.filter((id) => held.has(id)),
      true,
    )
    await secrets.remove(unused.filter((id) => !held.has(id)))
  } catch {
    // While a file cannot be read, nothing is known to be unused. Its page shows that fault already.
    await secrets.setRetired(ids, true).catch(() => {})
  }
}

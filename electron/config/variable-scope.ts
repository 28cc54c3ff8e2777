import { homedir } from 'node:os'
import type { ServerEntry } from '@shared/server-entry'
import type { Masker } from './mask'
import type { Secrets } from './secrets'
import { expandText, resolveEntry, secretValues, type VariableScope } from './variables'

/** Expands variables on this computer, and tells the masker of each secret on its way out. */
export function createVariables(secrets: Secrets, masker: Masker) {
  const scope: VariableScope = {
    env: process.env,
    home: homedir(),
    platform: process.platform,
    async secret(id) {
      const value = await secrets.get(id)
      if (value) masker.remember(value)
      return value
    },
  }

  return {
    expand: (text: string) => expandText(text, scope),
    async resolve(entry: ServerEntry) {
      const resolved = await resolveEntry(entry, scope)
      masker.remember(...secretValues(resolved))
      return resolved
    },
  }
}

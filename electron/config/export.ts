import type { EntryPlace } from '@shared/config'
import { isSecretName, labelText, mapTexts } from '@shared/entry-texts'
import type { ServerEntry } from '@shared/server-entry'
import { findPlainSecrets, replaceSecrets } from './plain-secrets'
import { toStandard } from './standard-entry'
import { createSource } from './syntax/source'
import { createEditor } from './syntax/splice'

const STORED_SECRET = /\$\{secret:[^{}]*\}/g
const WITH_FALLBACK = /\$\{([^{}]+?):-([^{}]+)\}/g

/** `${KEY:-sk-123}` is a variable, but holds a secret all the same. */
function withoutSecretFallbacks(entry: ServerEntry): ServerEntry {
  const secrets = findPlainSecrets(mapTexts(entry, (text) => text.replace(WITH_FALLBACK, '$2')))
  return mapTexts(entry, (text, place) => {
    const here = secrets.filter(({ field, key }) => field === place.field && key === place.key)
    return text.replace(WITH_FALLBACK, (whole, name: string, fallback: string) =>
      here.some(({ value }) => value.includes(fallback) || fallback.includes(value)) ? `\${${name}}` : whole,
    )
  })
}

function withoutSecrets(entry: ServerEntry): ServerEntry {
  const counts = new Map<string, number>()
  // In angle brackets, so that whoever imports the text is asked for the value.
  function placeholder(text: string, place: EntryPlace): string {
    const { label } = labelText(entry, text, place)
    const name = isSecretName(label) ? label.toUpperCase().replace(/\W/g, '_') : 'SECRET'
    const count = (counts.get(name) ?? 0) + 1
    counts.set(name, count)
    return `<YOUR_${name}${count > 1 ? `_${count}` : ''}>`
  }
  return mapTexts(
    replaceSecrets(withoutSecretFallbacks(entry), () => '${secret:}'),
    (text, place) => text.replace(STORED_SECRET, () => placeholder(text, place)),
  )
}

/** Standard `mcpServers` text, with a placeholder for each secret, plain or stored. */
export function exportServers(entries: Record<string, ServerEntry>): string {
  const servers = Object.entries(entries).map(
    ([name, entry]) => [name, toStandard(withoutSecrets(entry))] as const,
  )
  return `${createEditor(createSource(''), []).print({ mcpServers: Object.fromEntries(servers) }, '')}\n`
}

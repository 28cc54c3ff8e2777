import { formatCommandLine } from '@shared/command-line'
import type { ImportedServer, ImportOptions, ImportPreview, Need } from '@shared/config'
import { listTexts } from '@shared/entry-texts'
import { findNeeds } from '@shared/needs'
import { ProblemError } from '@shared/problem'
import type { ServerEntry } from '@shared/server-entry'
import { dialects } from '../dialects'
import { toLocatedProblem, type Source } from '../syntax/source'
import { textOf, valueAt } from '../syntax/tree'
import { readTextFile } from '../text-file'
import { braceVariables } from '../variables'
import { readImport, whyEmpty, type ReadServer } from './read-import'
import { stemOf } from './server-name'

/** The entry as it must be written here to mean what it meant where it came from. */
function portableEntry(source: Source, { name, span, entry, host, fromShell }: ReadServer): ServerEntry {
  if (fromShell ?? (host && dialects[host]?.bareVariables)) {
    const braced = braceVariables(entry)
    if (JSON.stringify(braced) !== JSON.stringify(entry)) source.note(span, 'repair-variables', { name })
    return braced
  }
  const found = listTexts(entry).find(({ text }) => /^(?:Bearer )?\$[A-Z][A-Z_]{2,}$/.test(text))?.text
  if (found) source.note(span, 'note-bare-variable', { name, found })
  return entry
}

/** Git Bash turns the `/c` of a typed command into `C:/`, and some hosts saved it so. */
function suggest(
  source: Source,
  { name, span }: ReadServer,
  entry: ServerEntry,
): ImportedServer['suggestion'] {
  if (entry.transport !== 'stdio' || stemOf(entry.command).toLowerCase() !== 'cmd') return undefined
  const [found = '', ...args] = entry.args ?? []
  if (!/^c:[\\/]$/i.test(found)) return undefined
  return {
    problem: source.locate(span, 'note-cmd-switch', { name, found }),
    entry: { ...entry, args: ['/c', ...args] },
  }
}

/** The address alone does not show that a server would be sent a file or a variable from this computer. */
function noteWhatIsSent(source: Source, { name, span }: ReadServer, entry: ServerEntry) {
  if (entry.transport === 'stdio') return
  for (const { text } of listTexts(entry)) {
    for (const [found] of text.matchAll(/\$\{(?!input:)[^{}]+\}|\{(?:env|file):[^{}]+\}/g)) {
      source.note(span, 'note-sends-variable', { name, found })
    }
  }
}

function describe(need: Need, { inputs }: ReadServer): Need {
  const input = inputs?.get(need.name)
  if (!input) return need
  const secret = need.secret || textOf(valueAt(input, 'password')) === 'true'
  return { ...need, secret, description: textOf(valueAt(input, 'description')) }
}

function toImported(source: Source, server: ReadServer): ImportedServer {
  const entry = portableEntry(source, server)
  noteWhatIsSent(source, server, entry)
  return {
    name: server.name,
    entry,
    commandLine: formatCommandLine(entry),
    needs: findNeeds(entry).map((need) => describe(need, server)),
    line: source.lineAt(server.span.from),
    suggestion: suggest(source, server, entry),
  }
}

/** What importing a paste or a file would add. It starts nothing and writes nothing. */
export function previewImport(input: string | Uint8Array, options?: ImportOptions): ImportPreview {
  try {
    const result = readImport(input, options)
    if (result.servers.length === 0) return { error: whyEmpty(result) }
    const servers = result.servers.map((server) => toImported(result.source, server))
    const notes = result.source.notes.toSorted((one, other) => one.from - other.from)
    return {
      servers,
      repairs: notes.filter(({ code }) => !code.startsWith('key-')),
      skipped: [...result.broken, ...result.leftOut].toSorted((one, other) => one.from - other.from),
      dropped: notes.filter(({ code }) => code.startsWith('key-')),
    }
  } catch (error) {
    return { error: toLocatedProblem(error) }
  }
}

export function previewImportFile(path: string, options?: ImportOptions): ImportPreview {
  try {
    const text = readTextFile(path)
    if (text === undefined) throw new ProblemError({ code: 'file-unreadable', values: { path } })
    return previewImport(text, options)
  } catch (error) {
    return { error: toLocatedProblem(error) }
  }
}

import type { ImportedServer, McpConfig } from '@shared/config'
import { freeName } from '@shared/free-name'
import type { Input } from '@shared/ipc/contract'
import type { Problem } from '@shared/problem'
import { listedAs } from '../listed'

/** What the person has decided about one server of a preview. */
export interface Choice {
  server: ImportedServer
  action: 'add' | 'replace' | 'skip'
  name: string
  /** The server that had its name when the preview was made. */
  clash?: ReturnType<typeof listedAs>
  answers: ReadonlyMap<string, string>
  takesSuggestion: boolean
}

export const isDuplicate = ({ server, clash }: Pick<Choice, 'server' | 'clash'>) =>
  JSON.stringify(clash?.entry) === JSON.stringify(server.entry)

export const entryOf = ({ server, takesSuggestion }: Choice) =>
  (takesSuggestion && server.suggestion?.entry) || server.entry

/** Nothing is replaced unless the person says so: a clash gets a free name, or is skipped if it is the same. */
export function firstChoices(servers: ImportedServer[], config: McpConfig): Choice[] {
  const taken = new Set(servers.map(({ name }) => name))
  const isTaken = (name: string) => taken.has(name) || listedAs(config, name)
  return servers.map((server) => {
    const clash = listedAs(config, server.name)
    const name = clash ? freeName(server.name, isTaken) : server.name
    taken.add(name)
    const action = isDuplicate({ server, clash }) ? 'skip' : 'add'
    return { server, clash, name, action, answers: new Map(), takesSuggestion: false }
  })
}

export function readChoices(choices: Choice[], config: McpConfig) {
  const saves: Input<'servers.import'> = []
  const faults = new Map<Choice, Problem>()
  const names = new Set<string>()
  for (const choice of choices) {
    const { server, action, answers } = choice
    if (action === 'skip') continue
    const previous = action === 'replace' ? choice.clash : undefined
    const name = previous?.name ?? choice.name.trim()
    if (!name) faults.set(choice, { code: 'entry-name-empty' })
    else if (!previous && (names.has(name) || listedAs(config, name)))
      faults.set(choice, { code: 'entry-name-taken', values: { name } })
    names.add(name)
    const given = server.needs.map((need) => ({
      name: need.name,
      secret: need.secret,
      value: answers.get(need.name)?.trim() ?? '',
    }))
    saves.push({ name, previous, entry: entryOf(choice), answers: given.filter(({ value }) => value) })
  }
  return { saves, faults }
}

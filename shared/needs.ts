import type { EntryPlace, Need } from './config'
import { isSecretName, labelText, listTexts, mapTexts } from './entry-texts'
import { findPlaceholders, type Placeholder } from './placeholders'
import type { ServerEntry } from './server-entry'

interface Gap extends Placeholder {
  need: Need
}

function findGaps(entry: ServerEntry, text: string, place: EntryPlace): Gap[] {
  const labelled = labelText(entry, text, place)
  const { label } = labelled
  const keyed = ['env', 'headers', 'oauth'].includes(place.field)
  const found = findPlaceholders(labelled, place.field === 'url')
  const written = found.filter(({ kind }) => kind !== 'variable')
  const [first] = written
  const last = written.at(-1)
  // A key has one answer, so that answer stands for everything from its first placeholder to its last.
  const merged =
    keyed && first && last && first !== last
      ? [
          ...found.filter(({ from }) => from < first.from),
          { ...first, to: last.to, certain: written.some(({ certain }) => certain) },
          ...found.filter(({ from }) => from >= last.to),
        ]
      : found
  return merged.map((gap) => ({
    ...gap,
    need: {
      name: keyed && gap.kind !== 'variable' ? label : gap.name,
      placeholder: text.slice(gap.from, gap.to),
      secret: gap.kind !== 'path' && (isSecretName(label) || isSecretName(gap.name)),
    },
  }))
}

const allGaps = (entry: ServerEntry) =>
  listTexts(entry).flatMap(({ text, ...place }) => findGaps(entry, text, place))

/** Everything that looks like a placeholder, sorted by name. A person decides: it may be a real value. */
export function findNeeds(entry: ServerEntry): Need[] {
  const needs = new Map<string, Need>()
  for (const { need } of allGaps(entry)) if (!needs.get(need.name)?.secret) needs.set(need.name, need)
  return [...needs.values()].toSorted((one, other) => (one.name < other.name ? -1 : 1))
}

/** The first placeholder that cannot be a real value, and so stops a launch. */
export function findUnfilled(entry: ServerEntry): Need | undefined {
  return allGaps(entry).find(({ certain }) => certain)?.need
}

/** Puts each answer, by need name, in place of its placeholder. An empty or missing answer leaves it. */
export function fillNeeds(entry: ServerEntry, answers: Record<string, string>): ServerEntry {
  return mapTexts(entry, (text, place) => {
    let filled = ''
    let position = 0
    for (const { from, to, need } of findGaps(entry, text, place)) {
      const answer = Object.hasOwn(answers, need.name) && answers[need.name]
      if (!answer) continue
      const inQuery = place.field === 'url' && text.lastIndexOf('?', from) >= 0
      filled +=
        text.slice(position, from) + (inQuery ? answer.replace(/[&#+\s]/g, encodeURIComponent) : answer)
      position = to
    }
    return filled + text.slice(position)
  })
}

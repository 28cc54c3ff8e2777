import type { EntryPlace, PlainSecret } from '@shared/config'
import { isSecretName, labelText, listTexts, mapTexts, type LabelledText } from '@shared/entry-texts'
import { findPlaceholders } from '@shared/placeholders'
import type { ServerEntry } from '@shared/server-entry'
import type { Span } from './syntax/source'
import { applySplices } from './syntax/splice'

/** Keys that announce themselves, wherever they stand. */
const KNOWN_KEY =
  /(?<![\w-])(?:sk-|sk_live_|gh[pousr]_|github_pat_|glpat-|xox[abpr]-|AIza|AKIA|ntn_|hf_|tvly-|eyJ)[\w.-]{16,}/g
const PASSWORD_IN_URL = /(?<=:\/\/[^\s/:@]{0,200}:)[^\s/]{1,500}(?=@)/g
const AFTER_SCHEME = /(?<=\b(?:Bearer|Basic) )[\w.~+/=-]{8,}$/g
/** A query parameter, a part of a connection string, or a key in JSON. */
const NAMED_PART = /(?<=[?&;])([\w-]{1,60})=([^&;#\s]+)|"([\w-]{1,60})": ?"(?:Bearer )?([^"\\]+)(?=")/g
/** Hosted servers put the credential in the path. */
const PATH_SEGMENT = /(?<=[^/]\/)[\w=-]{12,}(?=[/?#]|$)/g
const NOT_A_SECRET =
  /^(?:true|false|yes|no|none|null|on|off|[01]|oauth2?)$|^(?:~|\.{1,2}|[A-Za-z]:)[\\/]|^\/[\w.-]+\/.*\.\w+$|^\/(?:Users|home)\//i
const VARIABLE = /\$\{[^{}]*\}|\{(?:env|file):[^{}]*\}/

const looksRandom = (segment: string) =>
  /^(?=.*\d)[\da-f-]+$/i.test(segment) ||
  segment.split(/[-_]/).some((part) => part.length >= 16 && /\d/.test(part) && /[a-z]/i.test(part))

const ending = ({ 0: match, index }: RegExpExecArray, length = match.length): Span => ({
  from: index + match.length - length,
  to: index + match.length,
})

/** Where any text shows a secret, by its shape or by the name before it. The spans may overlap. */
export function recognisedSecrets(text: string, isSecret = isSecretName): Span[] {
  const named = [...text.matchAll(NAMED_PART)].filter((match) => isSecret(match[1] ?? match[3] ?? ''))
  const shapes = [
    AFTER_SCHEME,
    KNOWN_KEY,
    ...(text.includes('://') && text.includes('@') ? [PASSWORD_IN_URL] : []),
  ]
  return [
    ...named.map((match) => ending(match, (match[2] ?? match[4])?.length)),
    ...shapes.flatMap((pattern) => [...text.matchAll(pattern)].map((match) => ending(match))),
  ]
}

function candidates({ text, label, start }: LabelledText): Span[] {
  if (isSecretName(label)) return [{ from: start, to: text.length }]
  const segments = /^https?:\/\//.test(text) ? [...text.matchAll(PATH_SEGMENT)] : []
  return [
    ...recognisedSecrets(text),
    ...segments.filter(([segment]) => looksRandom(segment)).map((match) => ending(match)),
  ]
}

function secretSpans(entry: ServerEntry, text: string, place: EntryPlace): Span[] {
  if (['command', 'cwd', 'envFile'].includes(place.field)) return []
  const labelled = labelText(entry, text, place)
  const spans: Span[] = []
  for (const span of candidates(labelled).toSorted(
    (one, other) => one.from - other.from || other.to - one.to,
  )) {
    const value = text.slice(span.from, span.to)
    if (!value || span.from < (spans.at(-1)?.to ?? 0) || NOT_A_SECRET.test(value) || VARIABLE.test(value))
      continue
    if (!findPlaceholders({ ...labelled, text: value, start: 0 }).some(({ certain }) => certain))
      spans.push(span)
  }
  return spans
}

/** Secrets that are written out in the entry. `value` is the secret alone, without `Bearer` or the rest of a URL. */
export function findPlainSecrets(entry: ServerEntry): PlainSecret[] {
  return listTexts(entry).flatMap(({ text, ...place }) =>
    secretSpans(entry, text, place).map(({ from, to }) => ({ ...place, value: text.slice(from, to) })),
  )
}

export function replaceSecrets(entry: ServerEntry, replace: (secret: PlainSecret) => string): ServerEntry {
  return mapTexts(entry, (text, place) => {
    const spans = secretSpans(entry, text, place)
    return applySplices(
      text,
      spans.map((span) => ({ ...span, text: replace({ ...place, value: text.slice(span.from, span.to) }) })),
    )
  })
}

/** `store` keeps a value and returns its `${secret:id}` reference. It is called once for each distinct value. */
export async function moveSecrets(
  entry: ServerEntry,
  store: (value: string) => Promise<string>,
): Promise<ServerEntry> {
  const references = new Map<string, string>()
  for (const { value } of findPlainSecrets(entry)) {
    if (!references.has(value)) references.set(value, await store(value))
  }
  return replaceSecrets(entry, ({ value }) => references.get(value) ?? value)
}

import { Lock } from 'lucide-react'
import { formatCommandLine } from '@shared/command-line'
import { listTexts } from '@shared/entry-texts'
import type { ServerEntry } from '@shared/server-entry'
import { serverFormText } from '@shared/text/server-form'
import { useText } from '../../app/text'
import { Badge } from '../../ui/badge'
import { CodeBox, hasHidden, Revealed } from '../../ui/revealed'

/** Only an id: anything looser would let a pasted command hide its arguments behind the mark. */
const STORED_SECRET = /\$\{secret:[\w-]+\}/

/** The text before, between and after the stored secrets of a value. */
export const aroundSecrets = (text: string) => text.split(STORED_SECRET)

/** A value from an entry, with a mark in place of each stored secret. */
export function EntryText({ text }: { text: string }) {
  const t = useText(serverFormText)
  return aroundSecrets(text).map((piece, index) => (
    <span key={index}>
      {index > 0 && (
        <Badge tone="accent" className="h-4! align-middle font-sans">
          <Lock aria-hidden />
          {t('saved')}
        </Badge>
      )}
      <Revealed text={piece} />
    </span>
  ))
}

/** The command line, with the invisible characters that it escapes put back, so that they get their marks. */
function withHidden(entry: ServerEntry): string {
  const characters = new Set(listTexts(entry).flatMap(({ text }) => text.match(/\p{C}|\p{Z}/gu) ?? []))
  return [...characters]
    .filter(hasHidden)
    .reduce(
      (line, hidden) => line.replaceAll(`\\u{${hidden.codePointAt(0)?.toString(16)}}`, hidden),
      formatCommandLine(entry),
    )
}

/** All that decides what an entry runs or sends. */
export function EntrySummary({ entry, className = '' }: { entry: ServerEntry; className?: string }) {
  const t = useText(serverFormText)
  const pairs = (record: Record<string, string> = {}, mark: string) =>
    Object.entries(record).map((pair) => pair.join(mark))
  const details =
    entry.transport === 'stdio'
      ? [
          ...pairs(entry.env, '='),
          ...(['cwd', 'envFile'] as const).flatMap((key) => (entry[key] ? `${t(key)}: ${entry[key]}` : [])),
        ]
      : [
          ...pairs(entry.headers, ': '),
          ...Object.entries(entry.oauth ?? {}).map(([key, value]) => `oauth.${key}: ${String(value)}`),
        ]
  return (
    <CodeBox className={className}>
      <EntryText text={withHidden(entry)} />
      {details.map((line, index) => (
        <div key={index} className="text-muted">
          <EntryText text={line} />
        </div>
      ))}
    </CodeBox>
  )
}

import { ExternalLink, File, Link, Maximize2, type LucideIcon } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { Content } from '@shared/ipc/inspector'
import { blobUrl, isWebAddress } from '@shared/links'
import type { OutputPart } from '@shared/message'
import { resultText } from '@shared/text/results'
import { call } from '../../../app/bridge'
import { useText } from '../../../app/text'
import { Button } from '../../../ui/button'
import { ViewableImage } from '../../../ui/image-viewer'
import { ProblemNote } from '../../../ui/problem-note'
import { formatBytes } from '../../../ui/quantities'
import { RemoteImage } from '../../../ui/remote-image'
import { Revealed } from '../../../ui/revealed'
import { useAction } from '../../../ui/use-action'
import { TextReader } from '../reader/text-reader'
import { SaveButton } from '../save-button'
import { TextPartView } from './text-part'

/** From this many parts on, they scroll together and can be read as one. */
const MANY_PARTS = 10
const LONGEST_LABEL = 2000

type Binary = Extract<OutputPart, { blob: string }>

const fileName = ({ uri, type, mimeType }: Binary) =>
  uri ?? `${type}.${/\/(?:x-)?(\w+)/.exec(mimeType.replace('audio/mpeg', 'audio/mp3'))?.[1] ?? 'bin'}`

interface RowProps {
  icon: LucideIcon
  title: string
  notes: (string | undefined)[]
  children: ReactNode
}

function Row({ icon: Icon, title, notes, children }: RowProps) {
  return (
    <div className="flex items-center gap-2.5 rounded-md border px-2.5 py-1.5">
      <Icon aria-hidden className="text-muted" />
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className="line-clamp-2 font-medium">{title.slice(0, LONGEST_LABEL)}</p>
        {notes.map(
          (note, index) =>
            note && (
              <p key={index} className="line-clamp-3 text-xs text-muted">
                <Revealed text={note.slice(0, LONGEST_LABEL)} />
              </p>
            ),
        )}
      </div>
      {children}
    </div>
  )
}

function LinkPart({ part, server }: { part: Extract<OutputPart, { type: 'link' }>; server?: string }) {
  const t = useText(resultText)
  const { uri, name, description, mimeType } = part
  const [contents, setContents] = useState<OutputPart[]>()
  const { run, busy, problem } = useAction()
  const isWeb = isWebAddress(uri)

  async function toggle(from: string) {
    setContents(contents ? undefined : (await call('resources.read', { server: from, uri })).parts)
  }

  return (
    <div className="flex flex-col gap-1.5">
      <Row icon={Link} title={name} notes={[description, uri]}>
        {isWeb ? (
          <Button icon={ExternalLink} onClick={() => run(() => call('app.openLink', uri))}>
            {t('openInBrowser')}
          </Button>
        ) : (
          server !== undefined && (
            <Button busy={busy} aria-expanded={Boolean(contents)} onClick={() => run(() => toggle(server))}>
              {t(contents ? 'hide' : 'open')}
            </Button>
          )
        )}
      </Row>
      {isWeb && mimeType?.startsWith('image/') && <RemoteImage url={uri} alt="" />}
      {problem && <ProblemNote problem={problem} />}
      {contents && (
        <div className="border-l-2 pl-2.5">
          <OutputParts parts={contents} server={server} />
        </div>
      )}
    </div>
  )
}

function Part({ part, server }: { part: OutputPart; server?: string }) {
  const t = useText(resultText)
  switch (part.type) {
    case 'text':
      return <TextPartView part={part} />
    case 'link':
      return <LinkPart part={part} server={server} />
    case 'image':
      return (
        <figure>
          <ViewableImage source={blobUrl(part.blob, part.mimeType)} alt="" />
          {part.uri && (
            <figcaption className="mt-1 truncate font-mono text-xs text-muted">{part.uri}</figcaption>
          )}
        </figure>
      )
    case 'audio':
      return (
        <div className="flex items-center gap-2">
          <audio
            controls
            aria-label={t('audio')}
            src={blobUrl(part.blob, part.mimeType)}
            className="h-9 min-w-0"
          />
          <SaveButton name={fileName(part)} content={{ blob: part.blob }} />
        </div>
      )
    case 'file':
      return (
        <Row
          icon={File}
          title={part.uri ?? t('file')}
          notes={[`${part.mimeType} · ${formatBytes(part.size)}`]}
        >
          <SaveButton name={fileName(part)} content={{ blob: part.blob }} />
        </Row>
      )
  }
}

/** `server` is where links to resources are read from. */
export function OutputParts({ parts, server }: { parts: OutputPart[]; server?: string }) {
  const t = useText(resultText)
  const [reading, setReading] = useState<Content>()
  const isMany = parts.length >= MANY_PARTS
  const texts = parts.filter((part) => part.type === 'text')
  const canJoin = texts.length > 1 && texts.every(({ whole }) => !whole)

  return (
    <>
      <div className={`flex flex-col gap-1.5 *:shrink-0 ${isMany ? 'max-h-96 overflow-y-auto' : ''}`}>
        {parts.map((part, index) => (
          <Part key={index} part={part} server={server} />
        ))}
      </div>
      {isMany && (
        <div className="flex flex-wrap items-center gap-2">
          <span className="mr-auto text-xs text-muted">{t('parts', { count: parts.length })}</span>
          {canJoin && (
            <Button
              icon={Maximize2}
              onClick={() => setReading({ text: texts.map(({ text }) => text).join('\n') })}
            >
              {t('readAll')}
            </Button>
          )}
        </div>
      )}
      {reading && <TextReader content={reading} name="result.txt" onClose={() => setReading(undefined)} />}
    </>
  )
}

import { CircleAlert, FileText, Link, Music, Paperclip, X } from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import { blobUrl } from '@shared/links'
import type { OutputPart } from '@shared/message'
import { resourcesText } from '@shared/text/resources'
import { useText } from '../../app/text'
import { later } from '../../ui/later'
import { Modal } from '../../ui/modal'
import { ToolOutputView } from '../inspector/call-outcome'

const TextReader = later(async () => (await import('../inspector/reader/text-reader')).TextReader)

const icons = { text: FileText, audio: Music, file: Paperclip, link: Link }

/** Text is shown as the model gets it, not as Markdown. */
function Preview({ part, name, onClose }: { part: OutputPart; name: string; onClose(): void }) {
  const content = useMemo(
    () => part.type === 'text' && (part.whole ? { blob: part.whole.blob } : { text: part.text }),
    [part],
  )
  return content ? (
    <TextReader content={content} name={`${name}.txt`} onClose={onClose} />
  ) : (
    <Modal wide title={name} onClose={onClose}>
      <ToolOutputView output={{ isError: false, parts: [part] }} />
    </Modal>
  )
}

function Mark({ part }: { part: OutputPart }) {
  if (part.type === 'image')
    return (
      <img
        alt=""
        src={blobUrl(part.blob, part.mimeType)}
        className="size-4.5 shrink-0 rounded-sm object-cover"
      />
    )
  const Icon = icons[part.type]
  return <Icon aria-hidden className="size-3.5! text-muted" />
}

interface ChipProps {
  /** Missing while a file is read, and when it could not be. */
  part?: OutputPart
  name?: string
  hasFailed?: boolean
  onRemove?(): void
  children?: ReactNode
}

/** Opens to show what it holds. */
export function Chip({ part, hasFailed, onRemove, children, ...given }: ChipProps) {
  const t = useText(resourcesText)
  const [isOpen, setIsOpen] = useState(false)
  const name = given.name ?? (part?.type === 'link' ? part.name : (part?.uri ?? t(part?.type ?? 'file')))
  return (
    <li
      className={`flex h-6.5 max-w-72 items-center rounded-md border text-xs ${hasFailed ? 'bg-bad-soft' : 'bg-raised'}`}
    >
      <button
        title={name}
        disabled={!part}
        onClick={() => setIsOpen(true)}
        className="flex h-full min-w-0 items-center gap-1.5 rounded-md px-1.5 enabled:hover:bg-hover"
      >
        {part && <Mark part={part} />}
        {hasFailed && <CircleAlert aria-hidden className="size-3.5! text-bad" />}
        <span className="truncate">{name}</span>
      </button>
      {children}
      {onRemove && (
        <button
          aria-label={t('detach', { name })}
          onClick={onRemove}
          className="h-full rounded-md px-1 text-muted hover:bg-hover"
        >
          <X aria-hidden className="size-3.5!" />
        </button>
      )}
      {isOpen && part && <Preview part={part} name={name} onClose={() => setIsOpen(false)} />}
    </li>
  )
}

export function ChipList({ className = '', children }: { className?: string; children: ReactNode }) {
  const t = useText(resourcesText)
  return (
    <ul aria-label={t('attachments')} className={`flex flex-wrap gap-1.5 ${className}`}>
      {children}
    </ul>
  )
}

/** The attachments of a message that has been sent. */
export function Attachments({ parts, className }: { parts: OutputPart[]; className?: string }) {
  return (
    <ChipList className={className}>
      {parts.map((part, index) => (
        <Chip key={index} part={part} />
      ))}
    </ChipList>
  )
}

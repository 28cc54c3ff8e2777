import { FileText, Image, Link, Music, Paperclip, X } from 'lucide-react'
import { useState } from 'react'
import type { OutputPart } from '@shared/message'
import { resourcesText } from '@shared/text/resources'
import { useText } from '../../app/text'
import { Modal } from '../../ui/modal'
import { ToolOutputView } from '../inspector/call-outcome'

const icons = { text: FileText, image: Image, audio: Music, file: Paperclip, link: Link }

interface AttachmentsProps {
  parts: OutputPart[]
  className?: string
  onRemove?(part: OutputPart): void
}

/** One chip for each part, which opens to show what it holds. */
export function Attachments({ parts, className = '', onRemove }: AttachmentsProps) {
  const t = useText(resourcesText)
  const [opened, open] = useState<OutputPart>()
  const nameOf = (part: OutputPart) => (part.type === 'link' ? part.name : (part.uri ?? t(part.type)))
  if (!parts.length) return null
  return (
    <>
      <ul aria-label={t('attachments')} className={`flex flex-wrap gap-1.5 ${className}`}>
        {parts.map((part, index) => {
          const Icon = icons[part.type]
          const name = nameOf(part)
          return (
            <li key={index} className="flex h-6.5 max-w-64 items-center rounded-md border bg-raised text-xs">
              <button
                title={name}
                onClick={() => open(part)}
                className="flex h-full min-w-0 items-center gap-1.5 rounded-md px-1.5 hover:bg-hover"
              >
                <Icon aria-hidden className="size-3.5! text-muted" />
                <span className="truncate">{name}</span>
              </button>
              {onRemove && (
                <button
                  aria-label={t('detach', { name })}
                  onClick={() => onRemove(part)}
                  className="h-full rounded-md px-1 text-muted hover:bg-hover"
                >
                  <X aria-hidden className="size-3.5!" />
                </button>
              )}
            </li>
          )
        })}
      </ul>
      {opened && (
        <Modal wide title={nameOf(opened)} onClose={() => open(undefined)}>
          <ToolOutputView output={{ isError: false, parts: [opened] }} />
        </Modal>
      )}
    </>
  )
}

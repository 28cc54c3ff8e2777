import { Paperclip } from 'lucide-react'
import { useEffect, useRef, useState, type ClipboardEvent } from 'react'
import { LIMITS } from '@shared/attachment-limits'
import { attachmentText } from '@shared/text/attachments'
import { useText } from '../../app/text'
import { IconButton } from '../../ui/button'
import { FileInput } from '../../ui/file-input'
import { focusComposer } from '../chat/chat-actions'
import { attachFiles } from './draft-attachments'

/** What Chromium calls a picture on the clipboard that is not a file. */
const CLIPBOARD_PICTURE = 'image.png'

/** Word and Excel put a picture of the copied text beside it. A file manager puts a file's name beside the file. */
export function pasteFiles(chatId: string, event: ClipboardEvent) {
  const files = [...event.clipboardData.files]
  const text = event.clipboardData.getData('text/plain').trim()
  const isPictureOfText = (file: File) => text && file.name === CLIPBOARD_PICTURE && !text.endsWith(file.name)
  if (files.every(isPictureOfText)) return
  event.preventDefault()
  attachFiles(chatId, files)
}

function take(chatId: string, files: File[]) {
  attachFiles(chatId, files)
  focusComposer()
}

export function FilePicker({ chatId }: { chatId: string }) {
  const t = useText(attachmentText)
  const input = useRef<HTMLInputElement>(null)
  return (
    <>
      <IconButton icon={Paperclip} label={t('pick')} onClick={() => input.current?.click()} />
      <FileInput ref={input} multiple onFiles={(files) => take(chatId, files)} />
    </>
  )
}

/** While it is mounted, the whole window takes dropped files. Dragged text is left to the field under it. */
export function DropZone({ chatId }: { chatId: string }) {
  const t = useText(attachmentText)
  const [isOver, setIsOver] = useState(false)

  useEffect(() => {
    const listening = new AbortController()
    function onDrag(event: DragEvent) {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      setIsOver(event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null))
      if (event.type === 'drop') take(chatId, [...event.dataTransfer.files])
    }
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      window.addEventListener(type, onDrag, { signal: listening.signal })
    return () => listening.abort()
  }, [chatId])

  if (!isOver) return null
  return (
    <div className="pointer-events-none absolute inset-2 z-40 flex flex-col items-center justify-center gap-1.5 rounded-xl border-2 border-dashed border-accent bg-page/95 px-8 text-center">
      <Paperclip aria-hidden className="size-6! text-link" />
      <p className="text-base font-semibold">{t('drop')}</p>
      <p className="text-muted">{t('kinds', { megabytes: LIMITS.fileMegabytes })}</p>
    </div>
  )
}

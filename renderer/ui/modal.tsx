import { X } from 'lucide-react'
import { useId, type ReactNode } from 'react'
import { commonText } from '@shared/text/common'
import { useText } from '../app/text'
import { IconButton } from './button'
import { rescueFocus } from './focus'
import { isKey } from './keys'

interface ModalProps {
  title: string
  onClose(): void
  footer?: ReactNode
  wide?: boolean
  children: ReactNode
}

function show(dialog: HTMLDialogElement | null) {
  dialog?.showModal()
  dialog?.querySelector<HTMLElement>('[data-autofocus]')?.focus()
  return () => {
    dialog?.close()
    // What opened it may be gone.
    setTimeout(() => rescueFocus())
  }
}

/** Open while it is mounted. The element marked `data-autofocus` takes the focus. */
export function Modal({ title, onClose, footer, wide, children }: ModalProps) {
  const titleId = useId()
  const t = useText(commonText)
  return (
    <dialog
      ref={show}
      aria-labelledby={titleId}
      onKeyDown={(event) => {
        // Chromium lets a page refuse to close a dialog only once, so a second Escape would close it regardless.
        if (!isKey(event, 'Escape') || event.defaultPrevented) return
        if (event.currentTarget.querySelector(':popover-open, dialog:modal')) return
        event.preventDefault()
        onClose()
      }}
      onCancel={(event) => {
        // A file picker's own `cancel` bubbles up to here.
        if (event.target !== event.currentTarget) return
        event.preventDefault()
        onClose()
      }}
      className={`m-auto max-h-[calc(100vh-3rem)] max-w-[calc(100vw-3rem)] flex-col rounded-xl border bg-page text-ink shadow-float backdrop:bg-veil open:flex ${wide ? 'w-190' : 'w-120'}`}
    >
      <header className="flex items-center gap-2 py-2.5 pr-2.5 pl-4">
        <h2 id={titleId} className="min-w-0 flex-1 truncate text-base font-semibold">
          {title}
        </h2>
        <IconButton icon={X} label={t('close')} onClick={onClose} />
      </header>
      <div className="flex min-h-0 flex-col gap-3 overflow-y-auto px-4 pt-1 pb-4 *:shrink-0">{children}</div>
      {footer && (
        <footer className="flex flex-wrap items-center justify-end gap-2 border-t px-4 py-2.5">
          {footer}
        </footer>
      )}
    </dialog>
  )
}

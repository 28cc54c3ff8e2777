import { BellOff, Minus, type LucideIcon } from 'lucide-react'
import { useId, type ReactNode } from 'react'
import type { Problem } from '@shared/problem'
import type { PendingRequest } from '@shared/request'
import { requestText } from '@shared/text/requests'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt, showToast } from '../../app/toasts'
import { Badge } from '../../ui/badge'
import { IconButton } from '../../ui/button'
import { joinFacts } from '../../ui/format'
import { isKey } from '../../ui/keys'
import { ProblemNote } from '../../ui/problem-note'
import { Revealed } from '../../ui/revealed'
import { useSetAside } from './set-aside'

interface FrameProps {
  request: PendingRequest
  icon: LucideIcon
  title: string
  problem?: Problem
  /** By default Escape puts the dialog off. */
  onEscape?(): void
  footer: ReactNode
  children: ReactNode
}

/** The dialog itself takes the focus, never a control in it, and not from somebody who is in mid-sentence. */
function takeFocus(dialog: HTMLElement | null) {
  const active = document.activeElement
  const isTyping =
    (active instanceof HTMLTextAreaElement || active instanceof HTMLInputElement) && active.value
  if (!isTyping && !dialog?.contains(active)) dialog?.focus()
}

/** Not modal: the person can still press Stop, read the chat or go elsewhere. */
export function RequestFrame({
  request,
  icon: Icon,
  title,
  problem,
  onEscape,
  footer,
  children,
}: FrameProps) {
  const t = useText(requestText)
  const titleId = useId()
  const { id, server, cause, chatId } = request
  const chatTitle = useApp(({ chats }) => chats.find((chat) => chat.id === chatId)?.title)
  const others = useApp(({ requests }) => requests.filter(({ kind }) => kind !== 'tool').length - 1)
  const putOff = () => useSetAside.setState(({ ids }) => ({ ids: [...ids, id] }))
  const mute = () =>
    attempt(
      call('permissions.setMuted', { server, muted: true }).then(() =>
        showToast({ text: t('muted', { server }) }),
      ),
    )
  const origin = [
    cause ? t('causedBy', { tool: cause.tool }) : t('causeUnknown'),
    chatTitle && t('inChat', { title: chatTitle }),
  ]

  return (
    <div className="absolute inset-0 z-20 flex items-center justify-center bg-veil px-4 pt-3 pb-26">
      <div
        ref={takeFocus}
        role="dialog"
        aria-labelledby={titleId}
        tabIndex={-1}
        onKeyDown={(event) => isKey(event, 'Escape') && (onEscape ?? putOff)()}
        className="flex max-h-full w-full max-w-155 flex-col rounded-xl border bg-page shadow-float outline-none"
      >
        <header className="flex items-center gap-2.5 border-b py-2 pr-2 pl-4">
          <Icon aria-hidden className="size-5 text-link" />
          <div className="min-w-0 flex-1">
            <h2 id={titleId} className="line-clamp-2 text-base font-semibold wrap-anywhere">
              <Revealed text={title} />
            </h2>
            <p className="truncate text-xs text-muted">{joinFacts(origin)}</p>
          </div>
          {others > 0 && <Badge tone="warn">{t('more', { count: others })}</Badge>}
          <div className="flex">
            <IconButton icon={Minus} label={t('later')} onClick={putOff} />
            <IconButton icon={BellOff} label={t('mute')} onClick={mute} />
          </div>
        </header>
        <div className="flex min-h-0 flex-col gap-3 overflow-y-auto px-4 py-3 *:shrink-0">{children}</div>
        {problem && (
          <div className="px-4 pb-2">
            <ProblemNote problem={problem} />
          </div>
        )}
        <footer className="flex flex-wrap items-center justify-end gap-2 border-t px-4 py-2.5">
          {footer}
        </footer>
      </div>
    </div>
  )
}

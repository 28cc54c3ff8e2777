import { AppWindow, Maximize2, Minimize2, RotateCw, X } from 'lucide-react'
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react'
import { useShallow } from 'zustand/react/shallow'
import type { AppPlace } from '@shared/ipc/mcp-apps'
import { contextUri } from '@shared/mcp-app'
import type { PendingRequest, ToolRequest } from '@shared/request'
import { mcpAppText } from '@shared/text/mcp-apps'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { Button, IconButton } from '../../ui/button'
import { Note, ProblemNote } from '../../ui/problem-note'
import { Revealed } from '../../ui/revealed'
import { AppRequest } from './app-request'
import { ModelContext } from './model-context'
import { useFrame } from './use-frame'

const HEADER_HEIGHT = 32

export function AppPanel({ chatId, callId, server }: AppPlace & { server: string }) {
  const t = useText(mcpAppText)
  const panel = useRef<HTMLElement>(null)
  const holder = useRef<HTMLDivElement>(null)
  const frame = useFrame(holder, { chatId, callId })
  const { app, problem, isFull } = frame
  const isOwn = (request: PendingRequest): request is ToolRequest =>
    request.kind === 'tool' && request.app?.of === callId
  const [request, ...others] = useApp(useShallow(({ requests }) => requests.filter(isOwn)))
  // An app that could change its height meanwhile could slide a button under the pointer.
  const [height, setHeight] = useState(frame.height)
  if (!request && height !== frame.height) setHeight(frame.height)
  const isOpen = frame.showing !== undefined
  const title = t('title', { server })
  const reach = app?.domains.length ? t('reaches', { domains: app.domains.join(', ') }) : t('offline')

  // At full size the app would cover anybody else's question.
  const makeWay = useEffectEvent((now: PendingRequest[], before: PendingRequest[]) => {
    if (now.some((other) => !isOwn(other) && !before.includes(other))) frame.setFull(false)
  })
  useEffect(
    () => (isFull ? useApp.subscribe((now, before) => makeWay(now.requests, before.requests)) : undefined),
    [isFull],
  )

  // The top layer lifts the frame out of the transcript without moving it, which would load it again.
  useLayoutEffect(() => {
    if (!isFull) return
    panel.current?.showPopover()
    // As if the person had scrolled up: a transcript that followed an answer would leave this row behind.
    if (useApp.getState().runs[chatId])
      panel.current?.dispatchEvent(new WheelEvent('wheel', { deltaY: -1, bubbles: true }))
  }, [isFull, chatId])

  return (
    <div style={{ height: isFull ? height + HEADER_HEIGHT : undefined }}>
      <section
        ref={panel}
        aria-label={title}
        popover={isFull ? 'manual' : undefined}
        onKeyDown={({ key }) => key === 'Escape' && frame.setFull(false)}
        onBlur={({ currentTarget, relatedTarget }) =>
          relatedTarget && !currentTarget.contains(relatedTarget) && frame.setFull(false)
        }
        className={`flex flex-col overflow-clip text-ink ${isFull ? 'size-full bg-raised' : 'card'}`}
      >
        <header
          style={{ height: HEADER_HEIGHT }}
          className="flex shrink-0 items-center pr-0.5 pl-2.5 text-xs text-muted"
        >
          <AppWindow aria-hidden />
          <span className="mr-1 ml-2 max-w-[50%] shrink-0 truncate font-medium">{title}</span>
          <span title={reach} className="min-w-0 flex-1 truncate">
            {app && isOpen && `· ${reach}`}
          </span>
          {isOpen ? (
            <>
              <IconButton icon={RotateCw} label={t('reload')} onClick={frame.open} />
              {frame.canFill && (
                <IconButton
                  icon={isFull ? Minimize2 : Maximize2}
                  label={t(isFull ? 'shrink' : 'fill')}
                  onClick={() => frame.setFull(!isFull)}
                />
              )}
              {!isFull && <IconButton icon={X} label={t('close')} onClick={frame.close} />}
            </>
          ) : (
            <Button look="quiet" onClick={frame.open}>
              {t('open')}
            </Button>
          )}
        </header>
        <div
          ref={holder}
          data-title={title}
          hidden={!isOpen}
          style={{ height: isFull ? undefined : height }}
          className={`box-content border-t ${isFull ? 'min-h-0 flex-1' : ''}`}
        />
        <div
          className={`bg-raised ${isFull ? 'max-h-[60%] overflow-y-auto' : request ? 'sticky bottom-0' : ''}`}
        >
          <div className="flex flex-col gap-2 border-t p-2.5 empty:hidden">
            {isOpen && app && app.refusedDomains.length > 0 && (
              <Note tone="warn">
                <p>
                  <Revealed text={t('refused', { domains: app.refusedDomains.join(', ') })} />
                </p>
              </Note>
            )}
            {problem && <ProblemNote tone="warn" problem={problem} />}
          </div>
          <ModelContext chatId={chatId} uri={contextUri(server, callId)} text={frame.modelContext} />
          {request?.app && (
            <AppRequest key={request.id} request={request} wish={request.app.wish} others={others.length} />
          )}
        </div>
      </section>
    </div>
  )
}

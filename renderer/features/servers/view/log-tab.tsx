import { ArrowDown } from 'lucide-react'
import { useEffect, useLayoutEffect, useRef, useState } from 'react'
import { VList, type VListHandle } from 'virtua'
import { explain } from '@shared/problem'
import type { LogLine, ServerView } from '@shared/server'
import { serversText } from '@shared/text/servers'
import { call } from '../../../app/bridge'
import { useLanguage, useText } from '../../../app/text'
import { Button } from '../../../ui/button'
import { CopyButton } from '../../../ui/copy-button'
import { poll } from '../../inspector/frames/poll'

const MOST_LINES = 1000
const NEAR_END = 24

const directions: Record<string, number> = {
  ArrowUp: -1,
  PageUp: -1,
  Home: -1,
  ArrowDown: 1,
  PageDown: 1,
  End: 1,
}

const clock = new Intl.DateTimeFormat('en', { timeStyle: 'medium', hourCycle: 'h23' })

function useLog(name: string, isLive: boolean): LogLine[] {
  const [lines, setLines] = useState<LogLine[]>([])
  const after = useRef(0)
  useEffect(() => {
    if (!isLive) return undefined
    return poll(
      async () => (document.hidden ? [] : call('servers.log', { name, after: after.current })),
      (fresh) => {
        const last = fresh.at(-1)
        if (!last) return
        after.current = last.index
        setLines((known) => [...known, ...fresh].slice(-MOST_LINES))
      },
    )
  }, [name, isLive])
  return lines
}

export function LogTab({ server }: { server: ServerView }) {
  const t = useText(serversText)
  const language = useLanguage()
  const wordsOf = ({ text, problem }: LogLine) => (problem ? explain(problem, language).cause : text)
  // Scrolling up holds the lines still, or a flood would carry away what is being read.
  const [isLive, setLive] = useState(true)
  const lines = useLog(server.name, isLive)
  const list = useRef<VListHandle>(null)

  useLayoutEffect(() => {
    if (isLive && lines.length) list.current?.scrollToIndex(lines.length - 1, { align: 'end' })
  }, [lines, isLive])

  /** Goes by what the person does, since the list's own scrolling moves the offset too. */
  function steer(direction = 0) {
    if (!list.current) return
    const { scrollSize, viewportSize, scrollOffset } = list.current
    if (direction < 0 && scrollSize > viewportSize) setLive(false)
    if (direction > 0 && scrollSize - viewportSize - scrollOffset < NEAR_END) setLive(true)
  }

  if (!lines.length) return <p className="py-6 text-center text-muted">{t('noLog')}</p>
  return (
    <div className="relative min-h-48 grow rounded-lg bg-sunken">
      <div
        className="absolute inset-0 py-1.5 font-mono text-xs"
        onWheel={({ deltaY }) => steer(deltaY)}
        onKeyDown={({ key }) => steer(directions[key])}
        onPointerDown={() => steer(-1)}
      >
        <VList ref={list} data={lines} tabIndex={0} role="group" aria-label={t('log')}>
          {(line, position) => (
            // Keyed by position, so that a flood changes the text of rows instead of replacing them.
            <div key={position} className="flex gap-2.5 py-px pr-9 pl-2.5">
              <time className="shrink-0 text-muted">{clock.format(line.at)}</time>
              <span
                className={`whitespace-pre-wrap wrap-anywhere ${line.source === 'host' ? 'text-link' : ''}`}
              >
                {wordsOf(line)}
              </span>
            </div>
          )}
        </VList>
      </div>
      <CopyButton text={lines.map(wordsOf).join('\n')} className="absolute top-1 right-2.5" />
      {!isLive && (
        <Button icon={ArrowDown} className="absolute right-4 bottom-2" onClick={() => setLive(true)}>
          {t('follow')}
        </Button>
      )}
    </div>
  )
}

import { Gauge } from 'lucide-react'
import { useEffect, useState } from 'react'
import { COMPACT_AT } from '@shared/context-size'
import { isUnfinished, type ContextUse } from '@shared/message'
import { parseModelRef } from '@shared/model-choice'
import { contextText } from '@shared/text/context'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useApp } from '../../app/state'
import { useLanguage, useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Badge } from '../../ui/badge'
import { Button } from '../../ui/button'
import { Popover } from '../../ui/popover'
import { formatCount } from '../../ui/quantities'
import { useChatModel, useIsRunning, useOpenChat } from './use-open-chat'

/** Milliseconds of quiet before measuring, so that quick steps and starting servers do not each pay for it. */
const SETTLE_TIME = 150

function useContextUse(chatId: string): ContextUse | undefined {
  const [measured, setMeasured] = useState<{ chatId: string; use: ContextUse }>()
  const lastFinished = useApp(({ transcripts }) =>
    transcripts[chatId]?.findLast((message) => !isUnfinished(message)),
  )
  const chat = useOpenChat()
  const servers = useApp((state) => state.servers)
  const settings = useApp((state) => state.settings)
  const config = useApp((state) => state.config)

  useEffect(() => {
    const timer = setTimeout(() => {
      // It fails only for a chat that has just been closed.
      call('chat.context', chatId).then(
        (use) => setMeasured({ chatId, use }),
        () => setMeasured(undefined),
      )
    }, SETTLE_TIME)
    return () => clearTimeout(timer)
  }, [chatId, lastFinished, chat, servers, settings, config])

  return measured?.chatId === chatId ? measured.use : undefined
}

function Ring({ share }: { share?: number }) {
  // With no size to fill, an empty ring would say that nothing is used, and a dashed one looks like a spinner.
  if (share === undefined) return <Gauge aria-hidden />
  const circle = { cx: 8, cy: 8, r: 6, pathLength: 1 }
  return (
    <svg aria-hidden viewBox="0 0 16 16" fill="none" strokeWidth={2.5} className="size-4 -rotate-90">
      <circle {...circle} className="stroke-edge" />
      <circle
        {...circle}
        className={share < COMPACT_AT ? 'stroke-accent' : 'stroke-warn'}
        strokeDasharray={`${share} 1`}
      />
    </svg>
  )
}

export function ContextMeter({ chatId }: { chatId: string }) {
  const t = useText(contextText)
  const language = useLanguage()
  const use = useContextUse(chatId)
  const model = useChatModel()
  const isRunning = useIsRunning(chatId)
  if (!use || !model) return null

  const { tokens, size, tools, isEstimate } = use
  const format = (value: number, options?: Intl.NumberFormatOptions) =>
    value.toLocaleString(language, options)
  const percent = (value: number) => format(value, { style: 'percent' })
  const share = size === undefined ? undefined : tokens / size
  const about = isEstimate && tokens ? '≈' : ''
  const amount = about + (share === undefined ? formatCount(tokens) : percent(share))
  const face = (
    <>
      {tools.areSearched && <Badge>{t('toolSearch')}</Badge>}
      <Ring share={share} />
      <span className="text-xs tabular-nums">{amount}</span>
    </>
  )

  return (
    <Popover side="above" button={{ look: 'quiet', 'aria-label': t('meter', { amount }), children: face }}>
      {(close) => (
        <div className="flex w-72 flex-col gap-2 p-2">
          <p className="flex justify-between gap-2 font-medium">
            {t('context')}
            <span className="tabular-nums">
              {t(size ? 'used' : 'usedOfUnknown', {
                tokens: about + format(tokens),
                size: format(size ?? 0),
              })}
            </span>
          </p>
          <div className="flex flex-col gap-1 text-xs text-muted">
            <p>{t(isEstimate ? 'estimated' : 'reported')}</p>
            {tools.count > 0 && (
              <p>
                {t(tools.areSearched ? 'toolsSearched' : 'toolsListed', {
                  count: tools.count,
                  tokens: format(tools.tokens),
                })}
              </p>
            )}
            <p>{size ? t('automatic', { percent: percent(COMPACT_AT) }) : t('sizeUnknown')}</p>
          </div>
          <div className="flex gap-2">
            <Button
              disabled={isRunning || !use.canCompact}
              onClick={() => {
                close()
                attempt(call('chat.compact', chatId))
              }}
            >
              {t('compactNow')}
            </Button>
            {!size && (
              <Button look="quiet" onClick={() => goTo('models', parseModelRef(model).providerId)}>
                {t('setSize')}
              </Button>
            )}
          </div>
        </div>
      )}
    </Popover>
  )
}

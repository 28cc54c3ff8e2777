import { Eraser, Pause, Play } from 'lucide-react'
import { useEffect, useMemo, useState } from 'react'
import { createFrameLog, WIRE_LIMITS, type Frame } from '@shared/frame'
import type { ServerView } from '@shared/server'
import { inspectorText } from '@shared/text/inspector'
import { call } from '../../app/bridge'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button } from '../../ui/button'
import { Input, Select } from '../../ui/field'
import { FrameList } from './frames/frame-list'
import { poll } from './frames/poll'

const kinds = {
  all: () => true,
  exchanges: ({ kind }) => kind !== 'notification',
  notifications: ({ kind }) => kind === 'notification',
  errors: ({ kind, text }) => kind === 'error' || text.includes('"isError":true'),
} satisfies Record<string, (frame: Frame) => boolean>

type Kind = keyof typeof kinds

const clock = new Intl.DateTimeFormat('en', {
  hourCycle: 'h23',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
  fractionalSecondDigits: 3,
})

const NOTHING = { frames: [] as Frame[], dropped: 0 }

function useWire(server: string, isPaused: boolean) {
  const [recording, setRecording] = useState(NOTHING)
  const [clearings, setClearings] = useState(0)

  useEffect(() => {
    if (isPaused) return undefined
    const log = createFrameLog(WIRE_LIMITS)
    let after = 0
    return poll(
      () => call('inspector.wire', { server, after }),
      ({ frames, dropped }) => {
        if (!frames.length) return
        for (const frame of frames) log.add(frame)
        after = frames.at(-1)?.index ?? after
        setRecording({ frames: log.read().frames, dropped })
      },
    )
  }, [server, isPaused, clearings])

  async function clear() {
    await call('inspector.clear', server)
    setRecording(NOTHING)
    setClearings(clearings + 1)
  }

  return { ...recording, clear }
}

function WireLog({ server }: { server: string }) {
  const t = useText(inspectorText)
  const [isPaused, setIsPaused] = useState(false)
  const [query, setQuery] = useState('')
  const [kind, setKind] = useState<Kind>('all')
  const { frames, dropped, clear } = useWire(server, isPaused)
  const shown = useMemo(() => {
    const pattern = new RegExp(RegExp.escape(query.trim()), 'i')
    // A response is found by its request's method and subject too.
    const matches = ({ method = '', subject = '', text }: Frame) =>
      [method, subject, text].some((field) => pattern.test(field))
    return frames.filter((frame) => kinds[kind](frame) && matches(frame))
  }, [frames, kind, query])

  return (
    <div className="flex min-h-64 grow flex-col gap-2">
      <div className="flex items-center gap-2">
        <Input
          type="search"
          aria-label={t('filter')}
          placeholder={t('filter')}
          maxLength={500}
          value={query}
          onText={setQuery}
        />
        <Select
          aria-label={t('kind')}
          value={kind}
          onText={(next) => setKind(next as Kind)}
          className="w-auto! shrink-0"
        >
          {(Object.keys(kinds) as Kind[]).map((name) => (
            <option key={name} value={name}>
              {t(name)}
            </option>
          ))}
        </Select>
        <Button
          look={isPaused ? 'primary' : 'plain'}
          icon={isPaused ? Play : Pause}
          title={isPaused ? t('paused') : undefined}
          onClick={() => setIsPaused(!isPaused)}
        >
          {t(isPaused ? 'resume' : 'pause')}
        </Button>
        <Button icon={Eraser} onClick={() => attempt(clear())}>
          {t('clear')}
        </Button>
      </div>
      <FrameList
        follows
        frames={shown}
        dropped={dropped}
        timeOf={({ at }) => clock.format(at)}
        empty={t(frames.length ? 'noMatch' : 'noFrames')}
      />
    </div>
  )
}

/** Every frame to and from one server, as it passes. */
export function WireTab({ server }: { server: ServerView }) {
  return <WireLog key={server.name} server={server.name} />
}

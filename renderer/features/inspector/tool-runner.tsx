import { Play, Square } from 'lucide-react'
import { useState } from 'react'
import { create } from 'zustand'
import type { CallState } from '@shared/message'
import { toProblem } from '@shared/problem'
import type { ToolDefinition } from '@shared/server'
import { toolRunnerText } from '@shared/text/tool-runner'
import { call } from '../../app/bridge'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button } from '../../ui/button'
import { Switch } from '../../ui/field'
import { firstDraft, readSlot, toDraft, type Faults } from './arguments/draft'
import { shapeOf } from './arguments/shape'
import { SlotControl } from './arguments/slot-control'
import { RunOutcome } from './run-outcome'

interface ToolRunnerProps {
  server: string
  tool: ToolDefinition
  /** JSON text, such as the arguments of a past call. */
  initialArguments?: string
  /** For a place where the chat's own Stop can be on screen too. */
  stopLabel?: string
}

interface Run {
  callId: string
  arguments: string
  state: CallState
}

/** The last run of each tool. It is kept here so that a call can still be stopped after a visit elsewhere. */
const useRuns = create<Record<string, Run>>(() => ({}))

async function start(key: string, job: { server: string; tool: string; arguments: string }) {
  const callId = crypto.randomUUID()
  const show = (state: CallState) => useRuns.setState({ [key]: { callId, arguments: job.arguments, state } })
  show({ kind: 'running', since: Date.now() })
  show(
    await call('tools.run', { ...job, callId }).catch((error: unknown): CallState => ({
      kind: 'failed',
      problem: toProblem(error),
    })),
  )
}

/** Runs one tool by hand. It must not be put in a modal, or the server's own dialogs could not be answered. */
export function ToolRunner({ server, tool, initialArguments, stopLabel }: ToolRunnerProps) {
  const t = useText(toolRunnerText)
  const key = JSON.stringify([server, tool.name, initialArguments])
  const run = useRuns((runs) => runs[key])
  const [shape] = useState(() => shapeOf(tool.inputSchema))
  const [draft, setDraft] = useState(() => firstDraft(shape, run?.arguments ?? initialArguments))
  const [showsFaults, setShowsFaults] = useState(false)

  const slot = { shape, draft, required: true, path: [] }
  const faults: Faults = new Map()
  const value = readSlot(slot, faults)
  const isRaw = shape.kind === 'json' || Boolean(draft && 'json' in draft)
  const isRunning = run?.state.kind === 'running'

  function submit() {
    setShowsFaults(faults.size > 0)
    if (!faults.size && !isRunning)
      void start(key, { server, tool: tool.name, arguments: JSON.stringify(value) })
  }

  function switchView() {
    // What cannot be read has no form in the other view, so switching would lose it.
    const isReadable = [...faults.values()].every((fault) => 'code' in fault && fault.code === 'required')
    setShowsFaults(!isReadable)
    if (isReadable)
      setDraft(isRaw ? toDraft(shape, value ?? {}) : { json: JSON.stringify(value ?? {}, null, 2) })
  }

  return (
    <div className="flex flex-col gap-2.5">
      <form
        className="flex flex-col gap-2.5"
        onSubmit={(event) => {
          event.preventDefault()
          submit()
        }}
        onKeyDown={({ key: pressed, ctrlKey, metaKey }) =>
          pressed === 'Enter' && (ctrlKey || metaKey) && submit()
        }
      >
        <SlotControl
          {...slot}
          label={t(isRaw ? 'argumentsJson' : 'arguments')}
          faults={showsFaults ? faults : new Map()}
          onChange={setDraft}
        />
        <div className="flex items-center gap-2">
          <Button look="primary" type="submit" icon={Play} busy={isRunning}>
            {t('run')}
          </Button>
          {isRunning && (
            <Button icon={Square} onClick={() => attempt(call('tools.stop', run.callId))}>
              {stopLabel ?? t('stop')}
            </Button>
          )}
          {shape.kind !== 'json' && (
            <label className="ml-auto flex items-center gap-2 text-muted">
              {t('rawJson')}
              <Switch label={t('rawJson')} checked={isRaw} onChange={switchView} />
            </label>
          )}
        </div>
      </form>
      {/* Outside the form, or closing an image's viewer would submit it and run the tool again. */}
      {run && <RunOutcome key={run.callId} call={{ id: run.callId, state: run.state }} server={server} />}
    </div>
  )
}

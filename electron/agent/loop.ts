import { randomUUID } from 'node:crypto'
import type { AnswerStatus, ToolCall } from '@shared/message'
import { isPaused } from '../llm/remote-servers'
import type { Reply } from '../llm/stream'
import { blankAnswer } from './answer'
import { compact } from './compaction'
import { isSummary } from './history'
import { followProviderCalls, planRemote, type ProviderCalls } from './provider-calls'
import type { Run } from './run'
import { runCalls } from './run-calls'
import { route, type Toolbox } from './toolbox'

function planCalls({ calls, finish }: Reply, toolbox: Toolbox): ToolCall[] {
  return calls.map((wire, index) => {
    const call = { id: randomUUID(), wire, ...route(toolbox, wire) }
    const isCutOff = finish.kind === 'length' && index === calls.length - 1
    return isCutOff ? { ...call, state: { kind: 'failed', problem: { code: 'arguments-cut-off' } } } : call
  })
}

/** One answer with its calls run, after whatever it takes to make the request fit. */
async function takeStep(run: Run, provider: ProviderCalls, step: number, mayCompact: boolean) {
  const { context } = run
  let blank = blankAnswer(run)
  let summary = mayCompact ? context.summaryDue() : undefined
  for (;;) {
    if (summary) {
      const written = await compact(run, blank, summary)
      if (written.status.kind === 'stopped') return { answer: written, goesOn: false }
      context.history.push(written)
      blank = blankAnswer(run)
    }
    const { toolbox, toolSearch, ...tools } = context.tools()
    const notes = [...(step === 1 ? run.notes : []), ...tools.notes]
    const { answer, ...reply } = await provider.stream(
      { ...blank, toolSearch, notes: notes.length ? notes : undefined },
      { system: toolbox.system, tools: toolbox.specs, turns: await context.replay.turns(context.history) },
      { kind: 'working', step, limit: run.maxSteps },
      toolbox.isSearching ? [] : toolbox.catalog.servers.map(({ name }) => name),
    )
    const { finish, usage, opaque, approvals = [] } = reply
    const isRisky = finish.kind === 'failed' && reply.mayHaveRun
    const warning = isRisky ? ({ code: 'provider-may-have-run' } as const) : reply.warning
    const relief = finish.kind === 'failed' && !answer.text && !isRisky && context.relieve(finish.problem)
    if (relief) {
      summary = relief.summary
      continue
    }
    const calls = [...approvals.map(planRemote), ...planCalls(reply, toolbox)]
    const ended = run.journal.update({
      ...answer,
      status: finish.kind === 'stop-sequence' ? { kind: 'complete' } : finish,
      calls: [...answer.calls, ...calls],
      notes: warning ? [...(answer.notes ?? []), warning] : answer.notes,
      usage,
      opaque,
    })
    const goesOn = calls.length > 0 || isPaused(opaque)
    return { answer: await runCalls(run, ended, toolbox.catalog, provider), goesOn }
  }
}

async function takeSteps(run: Run, provider: ProviderCalls): Promise<void> {
  const { history } = run.context
  // A summary that failed is not tried again before every step.
  let mayCompact = true
  for (let step = 1; ; step++) {
    const start = history.length
    const { answer, goesOn } = await takeStep(run, provider, step, mayCompact)
    const summary = history.slice(start).findLast(isSummary)
    if (summary?.role === 'assistant') mayCompact = summary.status.kind === 'complete'
    if (goesOn && (run.signal.aborted || step >= run.maxSteps)) {
      const status: AnswerStatus = run.signal.aborted
        ? { kind: 'stopped' }
        : { kind: 'step-limit', steps: step }
      history.push(run.journal.update({ ...answer, status }))
      return
    }
    history.push(answer)
    if (!goesOn) return
  }
}

/** Asks the model and runs its calls until it has none, the person stops it or the step limit is reached. */
export async function runLoop(run: Run): Promise<void> {
  const provider = followProviderCalls(run)
  await takeSteps(run, provider).finally(() => provider.abandon())
}

export async function compactNow(run: Run): Promise<void> {
  const summary = run.context.planSummary('asked', false)
  if (summary) await compact(run, blankAnswer(run), summary)
}

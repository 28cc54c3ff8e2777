import { randomUUID } from 'node:crypto'
import type { AnswerStatus, AssistantMessage, ToolCall } from '@shared/message'
import type { Reply } from '../llm/stream'
import { blankAnswer, streamInto } from './answer'
import { compact } from './compaction'
import { isSummary } from './history'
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
async function takeStep(run: Run, step: number, mayCompact: boolean): Promise<AssistantMessage> {
  const { context } = run
  let blank = blankAnswer(run)
  let summary = mayCompact ? context.summaryDue() : undefined
  for (;;) {
    if (summary) {
      const written = await compact(run, blank, summary)
      if (written.status.kind === 'stopped') return written
      context.history.push(written)
      blank = blankAnswer(run)
    }
    const { toolbox, toolSearch, ...tools } = context.tools()
    const notes = [...(step === 1 ? run.notes : []), ...tools.notes]
    const { answer, ...reply } = await streamInto(
      run,
      { ...blank, toolSearch, notes: notes.length ? notes : undefined },
      { system: toolbox.system, tools: toolbox.specs, turns: await context.replay.turns(context.history) },
      { kind: 'working', step, limit: run.maxSteps },
    )
    const { finish, usage, opaque, warning } = reply
    const relief = finish.kind === 'failed' && !answer.text && context.relieve(finish.problem)
    if (relief) {
      summary = relief.summary
      continue
    }
    const ended = run.journal.update({
      ...answer,
      status: finish.kind === 'stop-sequence' ? { kind: 'complete' } : finish,
      calls: planCalls(reply, toolbox),
      notes: warning ? [...notes, warning] : answer.notes,
      usage,
      opaque,
    })
    return runCalls(run, ended, toolbox.catalog)
  }
}

/** Asks the model and runs its calls until it has none, the person stops it or the step limit is reached. */
export async function runLoop(run: Run): Promise<void> {
  const { history } = run.context
  // A summary that failed is not tried again before every step.
  let mayCompact = true
  for (let step = 1; ; step++) {
    const answer = await takeStep(run, step, mayCompact)
    if (!answer.calls.length) return
    if (run.signal.aborted || step >= run.maxSteps) {
      const status: AnswerStatus = run.signal.aborted
        ? { kind: 'stopped' }
        : { kind: 'step-limit', steps: step }
      run.journal.update({ ...answer, status })
      return
    }
    const before = history.at(-1)
    if (before?.role === 'assistant' && isSummary(before)) mayCompact = before.status.kind === 'complete'
    history.push(answer)
  }
}

export async function compactNow(run: Run): Promise<void> {
  const summary = run.context.planSummary('asked', false)
  if (summary) await compact(run, blankAnswer(run), summary)
}

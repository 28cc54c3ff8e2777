import { randomUUID } from 'node:crypto'
import type { AnswerStatus, AssistantMessage, Message, RunState, ToolCall } from '@shared/message'
import type { Problem } from '@shared/problem'
import type { RunTool } from '../approvals/tool-runner'
import type { Finish, ModelCall, StreamModel } from '../llm/stream'
import type { Journal } from '../store/journal'
import type { ReadBlob } from './call-result'
import { toTurns } from './history'
import type { Toolbox } from './toolbox'

export interface Run {
  chatId: string
  model: string
  /** The branch that the first answer follows. */
  history: Message[]
  maxSteps: number
  notes: Problem[]
  signal: AbortSignal
  stream: StreamModel
  toolbox(): Toolbox
  runTool: RunTool
  readBlob: ReadBlob
  journal: Journal
  report(state: RunState): void
}

function statusOf(finish: Finish): AnswerStatus {
  return finish.kind === 'stop-sequence' ? { kind: 'complete' } : finish
}

function planCall(wire: ModelCall, toolbox: Toolbox, cutOff: boolean): ToolCall {
  const call = { id: randomUUID(), wire, target: toolbox.find(wire.name) }
  if (cutOff) return { ...call, state: { kind: 'failed', problem: { code: 'arguments-cut-off' } } }
  if (call.target) return { ...call, state: { kind: 'pending' } }
  return {
    ...call,
    state: { kind: 'failed', problem: { code: 'tool-unknown', values: { tool: wire.name } } },
  }
}

async function askModel(run: Run, history: Message[], step: number): Promise<AssistantMessage> {
  const { chatId, model, journal, signal } = run
  const working = { kind: 'working', step, limit: run.maxSteps } as const
  run.report(working)
  const toolbox = run.toolbox()
  const turns = await toTurns(history, run.readBlob)
  const answer: AssistantMessage = {
    role: 'assistant',
    id: randomUUID(),
    chatId,
    parentId: history.at(-1)?.id ?? null,
    createdAt: Date.now(),
    model,
    text: '',
    reasoning: '',
    calls: [],
    status: { kind: 'streaming' },
    notes: step === 1 && run.notes.length ? run.notes : undefined,
  }
  journal.add(answer)

  let current = answer
  let retrying = false
  const { finish, calls, usage, opaque, warning } = await run.stream(
    { system: toolbox.instructions, turns, tools: toolbox.specs },
    (update) => {
      if (update.type === 'retry') {
        const { attempt, delay, problem } = update
        run.report({ kind: 'retrying', attempt, problem, until: Date.now() + delay })
      } else {
        if (retrying) run.report(working)
        current = journal.append(current, update.type, update.text)
      }
      retrying = update.type === 'retry'
    },
    signal,
  )
  if (retrying) run.report(working)

  const cutOff = (index: number) => finish.kind === 'length' && index === calls.length - 1
  return journal.update({
    ...current,
    status: statusOf(finish),
    calls: calls.map((call, index) => planCall(call, toolbox, cutOff(index))),
    duration: Date.now() - answer.createdAt,
    notes: warning ? [...(answer.notes ?? []), warning] : answer.notes,
    usage,
    opaque,
  })
}

/** Calls run together, and keep the model's order in the message. */
async function runCalls(run: Run, answer: AssistantMessage): Promise<AssistantMessage> {
  const { chatId, journal, signal } = run
  let current = answer
  await Promise.all(
    answer.calls.map(async (planned) => {
      if (!planned.target || planned.state.kind !== 'pending') return
      let call = planned
      const change = (patch: Partial<ToolCall>) => {
        call = { ...call, ...patch }
        current = journal.updateCall(current, call)
      }
      const state = await run.runTool({
        ...planned.target,
        callId: call.id,
        arguments: call.wire.arguments,
        from: { chatId },
        signal,
        onRunning: (running, editedArguments = call.editedArguments) =>
          change({ state: running, editedArguments }),
      })
      change({ state })
    }),
  )
  return current
}

/** Asks the model and runs its calls until it has none, the person stops it or the step limit is reached. */
export async function runLoop(run: Run): Promise<void> {
  const history = [...run.history]
  for (let step = 1; ; step++) {
    const answer = await runCalls(run, await askModel(run, history, step))
    if (!answer.calls.length) return
    if (run.signal.aborted || step >= run.maxSteps) {
      const status: AnswerStatus = run.signal.aborted
        ? { kind: 'stopped' }
        : { kind: 'step-limit', steps: step }
      run.journal.update({ ...answer, status })
      return
    }
    history.push(answer)
  }
}

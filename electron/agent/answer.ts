import { randomUUID } from 'node:crypto'
import type { AssistantMessage, RunState } from '@shared/message'
import type { ModelRequest, Reply } from '../llm/stream'
import type { Run } from './run'

export function blankAnswer({ chatId, model, column, context }: Run): AssistantMessage {
  return {
    role: 'assistant',
    id: randomUUID(),
    chatId,
    parentId: context.history.at(-1)?.id ?? null,
    createdAt: Date.now(),
    model,
    column,
    room: context.replay.room,
    promptTokens: context.promptTokens || undefined,
    text: '',
    reasoning: '',
    calls: [],
    status: { kind: 'streaming' },
  }
}

/** Shows `blank`, in place of any earlier attempt with its id, and streams one request into it. */
export async function streamInto(
  run: Run,
  blank: AssistantMessage,
  request: ModelRequest,
  state: RunState,
): Promise<Reply & { answer: AssistantMessage }> {
  const { journal } = run
  let answer = blank
  let retrying = false
  run.report(state)
  journal.add(blank)
  const reply = await run.stream(
    // A summary has its own instructions, and a token limit meant for answers would cut it short.
    blank.summary ? request : run.context.withSetup(request),
    (update) => {
      if (update.type === 'retry') {
        const { attempt, delay, problem } = update
        run.report({ kind: 'retrying', attempt, problem, until: Date.now() + delay })
      } else {
        if (retrying) run.report(state)
        answer =
          update.type === 'text-was-reasoning'
            ? journal.update({ ...answer, text: '', reasoning: answer.reasoning + answer.text })
            : journal.append(answer, update.type, update.text)
      }
      retrying = update.type === 'retry'
    },
    run.signal,
  )
  if (retrying) run.report(state)
  return { ...reply, answer: { ...answer, duration: Date.now() - blank.createdAt } }
}

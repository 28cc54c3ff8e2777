import { proposedArguments, type AssistantMessage, type CallOutcome, type ToolCall } from '@shared/message'
import { toProblem } from '@shared/problem'
import { storeText } from '../store/tool-output'
import type { Catalog } from './catalog'
import { resultAllowance } from './history'
import type { HostCall } from './host-tools/host-tool'
import { hostTools } from './host-tools/table'
import type { ProviderCalls } from './provider-calls'
import type { Run } from './run'

async function answerHere({ hostTool, wire }: ToolCall, given: HostCall): Promise<CallOutcome> {
  const tool = hostTool && hostTools[hostTool]
  const since = Date.now()
  try {
    if (!tool || !('answer' in tool)) throw new Error(`Nothing answers ${wire.name}.`)
    const answer = await tool.answer(wire.arguments, given)
    const put = (content: string | Uint8Array) => given.blobs.put(given.chatId, content)
    const output =
      typeof answer === 'string' ? { isError: false, parts: [await storeText(answer, put)] } : answer
    return { kind: 'done', output, duration: Date.now() - since }
  } catch (error) {
    return given.signal.aborted
      ? { kind: 'stopped', sent: false }
      : { kind: 'failed', problem: toProblem(error) }
  }
}

/** Calls run together, and keep the model's order in the message. */
export async function runCalls(
  run: Run,
  answer: AssistantMessage,
  catalog: Catalog,
  provider: ProviderCalls,
): Promise<AssistantMessage> {
  const { chatId, journal, signal, blobs } = run
  const { history, replay } = run.context
  const allowance = resultAllowance(replay.room, answer.calls.length)
  let current = answer
  await Promise.all(
    answer.calls.map(async (planned) => {
      if (planned.state.kind !== 'pending') return
      let call = planned
      const change = (patch: Partial<ToolCall>) => {
        call = { ...call, ...patch }
        current = journal.updateCall(current, call)
      }
      if (planned.runBy) {
        const refusal = await provider.approve(answer.id, planned)
        return refusal && change({ state: refusal })
      }
      const outcome = planned.target
        ? run.runTool({
            ...planned.target,
            callId: call.id,
            arguments: proposedArguments(call),
            from: { chatId },
            signal,
            onRunning: (running, editedArguments = call.editedArguments) =>
              change({ state: running, editedArguments }),
          })
        : answerHere(call, { chatId, catalog, history, allowance, blobs, signal })
      change({ state: await outcome })
    }),
  )
  return current
}

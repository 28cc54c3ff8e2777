import type { Handlers } from '@shared/ipc/call'
import type { toolCalls } from '@shared/ipc/tools'
import type { RunTool } from '../approvals/tool-runner'

export function toolHandlers({ runTool }: { runTool: RunTool }): Handlers<typeof toolCalls> {
  const running = new Map<string, AbortController>()
  return {
    'tools.run'(job) {
      const stop = new AbortController()
      running.set(job.callId, stop)
      return runTool({ ...job, from: { person: 'person' }, signal: stop.signal }).finally(() =>
        running.delete(job.callId),
      )
    },
    'tools.stop': (callId) => running.get(callId)?.abort(),
  }
}

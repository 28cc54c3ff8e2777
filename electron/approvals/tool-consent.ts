import type { Decider } from '@shared/audit'
import { ProblemError, type Problem } from '@shared/problem'
import type { ToolRequest } from '@shared/request'
import type { ToolDefinition } from '@shared/server'
import type { Permissions } from './permissions'
import type { Subject } from './policy'
import { wrongDecision, type Queue } from './queue'
import { checkArguments, parseArguments, type Arguments } from './tool-arguments'

export type Consent =
  | { kind: 'allow'; decidedBy: Decider; ruleId?: string; edited?: Arguments }
  | { kind: 'deny'; reason?: string }

interface Question {
  callId: string
  chatId: string
  server: string
  tool: ToolDefinition
  subject: Subject
  unchecked?: Problem
  runBy?: 'provider'
  app?: ToolRequest['app']
}

/** Gets a rule's or the person's say on one call. */
export async function seekConsent(
  { queue, permissions }: { queue: Queue; permissions: Permissions },
  { subject, ...question }: Question,
  signal: AbortSignal,
): Promise<Consent> {
  const { server, tool, chatId } = question
  const judge = () => permissions.judgeTool(server, tool.name, chatId, subject)
  const byRule = ({ id, chatId: reach }: { id: string; chatId: string | null }): Consent => ({
    kind: 'allow',
    decidedBy: reach ? 'rule-chat' : 'rule-always',
    ruleId: id,
  })

  const verdict = judge()
  if (verdict.kind === 'allow') return byRule(verdict.grant)

  const request: ToolRequest = { kind: 'tool', id: crypto.randomUUID(), reason: verdict.reason, ...question }
  return queue.ask<ToolRequest, Consent>(request, signal, (ticket) => {
    return async (decision) => {
      if (decision.kind === 'apply-rules') {
        const now = judge()
        return now.kind === 'allow' ? ticket.settle(byRule(now.grant)) : undefined
      }
      if (decision.kind === 'deny')
        return ticket.settle({ kind: 'deny', reason: decision.reason || undefined })
      if (decision.kind !== 'allow') throw wrongDecision()
      const { scope, editedArguments } = decision
      if (question.runBy && editedArguments !== undefined)
        throw new ProblemError({ code: 'provider-run-no-edits' })
      const edited = editedArguments === undefined ? undefined : parseArguments(editedArguments)
      if (edited) await checkArguments(tool, edited)
      if (ticket.signal.aborted) throw wrongDecision()
      ticket.settle({ kind: 'allow', decidedBy: 'person', edited })
      if (scope !== 'once') permissions.grant(server, tool.name, scope === 'chat' ? chatId : null, subject)
    }
  })
}

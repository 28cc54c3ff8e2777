import type {
  ElicitRequestFormParams,
  ElicitRequestParams,
  ElicitRequestURLParams,
  ElicitResult,
} from '@modelcontextprotocol/client'
import type { Decision } from '@shared/decision'
import { isWebAddress } from '@shared/links'
import { ProblemError } from '@shared/problem'
import type { FormRequest, UrlRequest } from '@shared/request'
import type { Origin } from '../mcp/asker'
import { refuseInvalid, type Asking } from './asking'
import { wrongDecision, type Queue } from './queue'

export interface ElicitationPorts {
  queue: Queue
  openUrl(url: string): Promise<void>
}

const outcomes = { accept: 'done', decline: 'declined', cancel: 'cancelled' } as const

function turnDown({ kind }: Decision): ElicitResult {
  if (kind === 'decline' || kind === 'cancel') return { action: kind }
  throw wrongDecision()
}

export function createElicitation({ queue, openUrl }: ElicitationPorts) {
  const awaitingCompletion = new Map<string, () => void>()
  const keyOf = (server: string, elicitationId: string) => JSON.stringify([server, elicitationId])

  function askForm({ message, requestedSchema: schema }: ElicitRequestFormParams, { from, signal }: Asking) {
    const request: FormRequest = { kind: 'form', id: crypto.randomUUID(), message, schema, ...from }
    return queue.ask<FormRequest, ElicitResult>(request, signal, ({ settle }) => async (decision) => {
      if (decision.kind !== 'submit') return settle(turnDown(decision))
      const { checkAgainst } = await import('./schema-check')
      // Patterns are checked here and not in the form, because only here can one that never ends be stopped.
      for (const [name, value] of Object.entries(decision.content)) {
        const { pattern, title } = (schema.properties[name] ?? {}) as { pattern?: string; title?: string }
        if (pattern && checkAgainst({ pattern }, value).kind === 'invalid') {
          throw new ProblemError({ code: 'form-pattern', values: { field: title || name, pattern } })
        }
      }
      const check = checkAgainst(schema, decision.content)
      if (check.kind === 'invalid') throw new ProblemError({ code: 'form-invalid', detail: check.errors })
      settle({ action: 'accept', content: decision.content })
    })
  }

  function askUrl({ message, url, elicitationId }: ElicitRequestURLParams, origin: Origin, asking: Asking) {
    if (!isWebAddress(url)) refuseInvalid(asking, 'Only http and https addresses can be opened')
    const { from, signal } = asking
    const request: UrlRequest = { kind: 'url', id: crypto.randomUUID(), message, url, opened: false, ...from }
    return queue.ask<UrlRequest, ElicitResult>(request, signal, (ticket) => {
      const accept = () => ticket.settle({ action: 'accept' })
      const key = keyOf(from.server, elicitationId)
      let opened = false
      awaitingCompletion.set(key, () => opened && accept())
      ticket.signal.addEventListener('abort', () => awaitingCompletion.delete(key))

      return async (decision) => {
        if (decision.kind === 'done' && opened) return accept()
        if (decision.kind !== 'open') return ticket.settle(turnDown(decision))
        opened = true
        await openUrl(new URL(url).href)
        // Where accepting sends the call again, it must wait until the work in the browser is done.
        if (origin.resendsCall) ticket.update({ ...request, opened })
        else accept()
      }
    })
  }

  return {
    async ask(params: ElicitRequestParams, origin: Origin, asking: Asking): Promise<ElicitResult> {
      const result = await (params.mode === 'url' ? askUrl(params, origin, asking) : askForm(params, asking))
      asking.amend({ outcome: outcomes[result.action], decidedBy: 'person', result })
      return result
    },
    complete: (server: string, elicitationId: string) =>
      awaitingCompletion.get(keyOf(server, elicitationId))?.(),
  }
}

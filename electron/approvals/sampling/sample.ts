import type { CreateMessageResultWithTools } from '@modelcontextprotocol/client'
import { ProblemError } from '@shared/problem'
import { parseModelRef } from '@shared/model-choice'
import type { SamplingParams, SamplingRequest } from '@shared/request'
import { unreadMedia } from '@shared/sampling-messages'
import type { AppEvent } from '@shared/state'
import type { StreamModel } from '../../llm/stream'
import { estimateRequest, estimateTokens } from '../../llm/token-estimate'
import { Refusal } from '../../mcp/asker'
import { refuseInvalid, type Asking } from '../asking'
import type { Permissions } from '../permissions'
import type { Queue } from '../queue'
import { chooseModel, type Candidate } from './choose-model'
import { callsIn, faultIn, toModelRequest, toResult } from './conversion'
import { review, type Generate, type Reviewed } from './review'

export interface SamplingPorts {
  queue: Queue
  permissions: Permissions
  emit(event: AppEvent): void
  streamFor(model: string): StreamModel
  models(chatId: string | undefined): { candidates: Candidate[]; usual: string | undefined }
}

export const samplingDenied = () => new Refusal(-1, 'User rejected sampling request')

function metered({ permissions, streamFor }: SamplingPorts, server: string, unasked: boolean): Generate {
  return async (model, params, onText, signal) => {
    const request = toModelRequest(params)
    const input = estimateRequest(request)
    // The most that it can use is taken first, so that requests made side by side cannot overrun a budget.
    const reserved = input + params.maxTokens
    permissions.spend(server, { requests: 1, tokens: reserved }, unasked)
    let text = ''
    const reply = await streamFor(model)(
      request,
      (update) => {
        // The draft on screen is put right when the response is complete.
        if (update.type === 'text-was-reasoning') text = ''
        if (update.type !== 'text') return
        text += update.text
        onText(update.text)
      },
      signal,
    )
    const used = reply.usage ? reply.usage.input + reply.usage.output : input + estimateTokens(text)
    permissions.spend(server, { requests: 0, tokens: used - reserved }, unasked)
    return { ...reply, text }
  }
}

async function serveUnasked(ports: SamplingPorts, params: SamplingParams, model: string, asking: Asking) {
  const { from, signal, amend } = asking
  amend({ outcome: 'running', decidedBy: 'policy', edits: { sentTo: model } })
  const reply = await metered(ports, from.server, true)(model, params, () => {}, signal)
  signal.throwIfAborted()
  const { text, finish } = reply
  if (finish.kind === 'failed') throw new ProblemError(finish.problem)
  return toResult({ text, calls: callsIn(reply, params) }, { model: parseModelRef(model).model, finish })
}

function askPerson(ports: SamplingPorts, request: SamplingRequest, { signal, amend }: Asking) {
  return ports.queue.ask<SamplingRequest, Reviewed>(request, signal, (ticket) =>
    review(request, ticket, {
      generate: metered(ports, request.server, false),
      showText: (text) => ports.emit({ type: 'draft-delta', id: request.id, field: 'text', text }),
      recordEdits: (edits) => amend({ outcome: 'waiting', edits }),
    }),
  )
}

export async function sample(
  ports: SamplingPorts,
  params: SamplingParams,
  asking: Asking,
): Promise<CreateMessageResultWithTools> {
  const { from, amend } = asking
  const fault = faultIn(params)
  if (fault) refuseInvalid(asking, fault)

  const { candidates, usual } = ports.models(from.chatId)
  const able = candidates.filter(({ vision, audio }) => !unreadMedia(params, { vision, audio }).length)
  const choice = chooseModel(able.length ? able : candidates, usual, params.modelPreferences)
  const most = estimateRequest(toModelRequest(params)) + params.maxTokens
  const verdict = ports.permissions.judgeSampling(from.server, most)

  let result: Reviewed = null
  let decidedBy: 'policy' | 'person' = 'policy'
  if (verdict.kind === 'allow' && choice) result = await serveUnasked(ports, params, choice.model, asking)
  else if (verdict.kind !== 'deny') {
    const reason = verdict.kind === 'ask' ? verdict.reason : 'no-model'
    const request = { kind: 'sampling', id: crypto.randomUUID(), params, choice, reason, ...from } as const
    result = await askPerson(ports, request, asking)
    decidedBy = 'person'
  }
  amend({ outcome: result ? 'done' : 'denied', decidedBy, result: result ?? undefined })
  if (!result) throw samplingDenied()
  return result
}

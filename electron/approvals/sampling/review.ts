import type { CreateMessageResultWithTools } from '@modelcontextprotocol/client'
import type { Decision, SamplingEdits } from '@shared/decision'
import { ProblemError, toProblem } from '@shared/problem'
import { parseModelRef } from '@shared/model-choice'
import type { SamplingDraft, SamplingParams, SamplingRequest } from '@shared/request'
import { textsOf, withTexts } from '@shared/sampling-messages'
import type { Finish, Reply } from '../../llm/stream'
import { wrongDecision, type Decide, type Ticket } from '../queue'
import { callsIn, toResult } from './conversion'

type Generated = Reply & { text: string }

/** Rejects if what it spends cannot be counted. */
export type Generate = (
  model: string,
  params: SamplingParams,
  onText: (text: string) => void,
  signal: AbortSignal,
) => Promise<Generated>

interface Ports {
  generate: Generate
  showText(text: string): void
  recordEdits(edits: object): void
}

/** Null is a denial. */
export type Reviewed = CreateMessageResultWithTools | null

type Stage =
  | { kind: 'request' }
  | { kind: 'own-answer' }
  | { kind: 'generating' | 'failed'; edits: SamplingEdits }
  | { kind: 'response'; edits: SamplingEdits; draft: Pick<SamplingDraft, 'text' | 'calls'>; finish: Finish }

function applyEdits(params: SamplingParams, edits: SamplingEdits): SamplingParams {
  if (edits.maxTokens > params.maxTokens) {
    throw new ProblemError({ code: 'max-tokens-raised', values: { limit: params.maxTokens } })
  }
  const { systemPrompt, maxTokens, temperature, texts } = edits
  return { ...params, systemPrompt, maxTokens, temperature, messages: withTexts(params.messages, texts) }
}

const asFailure = (error: unknown): Generated => ({
  text: '',
  calls: [],
  finish: { kind: 'failed', problem: toProblem(error) },
})

function changed(before: Record<string, unknown>, after: Record<string, unknown>) {
  const differs = (key: string) => JSON.stringify(before[key]) !== JSON.stringify(after[key])
  return Object.fromEntries(Object.entries(after).filter(([key]) => differs(key)))
}

/** The two reviews. Nothing reaches the model before the first approval, or the server before the second. */
export function review(
  request: SamplingRequest,
  ticket: Ticket<SamplingRequest, Reviewed>,
  ports: Ports,
): Decide {
  const { params, choice } = request
  const { systemPrompt = '', maxTokens, temperature } = params
  const asAsked = { model: choice?.model, systemPrompt, texts: textsOf(params), maxTokens, temperature }
  let stage: Stage = { kind: 'request' }
  let generation = new AbortController()
  let attempt = 0

  function enter(next: Stage, draft?: Partial<SamplingDraft>) {
    generation.abort()
    stage = next
    const model = 'edits' in next ? next.edits.model : undefined
    const blank = { model, text: '', calls: [], status: { kind: 'ready' as const }, attempt: ++attempt }
    ticket.update({ ...request, draft: draft && { ...blank, ...draft } })
  }

  /** Always says which model got the request, so that a denial after it ran differs from one before. */
  const record = (edits: SamplingEdits, more = {}) =>
    ports.recordEdits({ sentTo: edits.model, ...changed(asAsked, edits), ...more })

  function generate(edits: SamplingEdits) {
    const edited = applyEdits(params, edits)
    // First, so that the dialog stays as it is if the audit cannot take it.
    record(edits)
    enter({ kind: 'generating', edits }, { status: { kind: 'streaming' } })
    generation = new AbortController()
    const signal = AbortSignal.any([ticket.signal, generation.signal])
    const show = (text: string) => signal.aborted || ports.showText(text)
    const generated = ports.generate(edits.model, edited, show, signal).catch(asFailure)
    void generated.then((reply) => {
      if (signal.aborted) return
      const { text, finish } = reply
      if (finish.kind === 'failed') return enter({ kind: 'failed', edits }, { text, status: finish })
      const draft = { text, calls: callsIn(reply, params) }
      enter(
        { kind: 'response', edits, draft, finish },
        { ...draft, isCutOff: finish.kind === 'length', warning: reply.warning },
      )
    })
  }

  function send({ text, callArguments }: Extract<Decision, { kind: 'send-to-server' }>) {
    if (stage.kind === 'own-answer') return ticket.settle(toResult({ text, calls: [] }, undefined))
    if (stage.kind !== 'response') throw wrongDecision()
    const { edits, draft, finish } = stage
    const calls = draft.calls.map((call, index) => ({
      ...call,
      arguments: callArguments[index] ?? call.arguments,
    }))
    const result = toResult({ text, calls }, { model: parseModelRef(edits.model).model, finish })
    const wasEdited = Object.keys(changed(draft, { text, calls })).length > 0
    record(edits, wasEdited ? { responseBeforeEditing: draft } : {})
    ticket.settle(result)
  }

  return (decision) => {
    if (decision.kind === 'deny') ticket.settle(null)
    else if (decision.kind === 'send-to-server') send(decision)
    else if (decision.kind === 'back') enter({ kind: 'request' })
    else if (decision.kind === 'regenerate' && 'edits' in stage) generate(stage.edits)
    else if (stage.kind !== 'request') throw wrongDecision()
    else if (decision.kind === 'send-to-model') generate(decision.edits)
    else if (decision.kind === 'answer-myself') enter({ kind: 'own-answer' }, {})
    else throw wrongDecision()
  }
}

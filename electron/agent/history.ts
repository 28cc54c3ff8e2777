import type { AssistantMessage, Message, ToolCall } from '@shared/message'
import { isPaused } from '../llm/remote-servers'
import type { AnsweredCall, Turn } from '../llm/stream'
import { estimateParts, estimateTokens } from '../llm/token-estimate'
import { asText, draftAttachments, draftResult, loadContent, type ReadBlob } from './call-result'

/** Shares of the context for one result, for all the results of a step, and for a request kept past a summary. */
const RESULT_SHARE = 1 / 8
const STEP_SHARE = 1 / 3
const REQUEST_SHARE = 1 / 4
/** A person who attaches a document wants it read, so this leaves little more than room for an answer. */
const ATTACHMENTS_SHARE = 2 / 3
const RESULT_TOKENS = { least: 200, most: 32_000 }

export const isSummary = (message: Message) => message.role === 'assistant' && message.summary !== undefined

/** Tokens of each result that a model with this much room is given, in a step with this many calls. */
export function resultAllowance(room: number, calls: number): number {
  const share = Math.floor(room * Math.min(RESULT_SHARE, STEP_SHARE / calls))
  return Math.max(RESULT_TOKENS.least, Math.min(share, RESULT_TOKENS.most))
}

/** The last complete summary, and the messages on either side of what it covers. */
export function splitAtSummary(history: readonly Message[], { excerpts = true } = {}) {
  const summary = history.findLast(
    (message): message is AssistantMessage =>
      message.role === 'assistant' &&
      message.summary !== undefined &&
      message.status.kind === 'complete' &&
      (excerpts || !message.summary.isExcerpt),
  )
  const at = summary?.summary ? Math.max(0, history.indexOf(summary) - summary.summary.kept) : 0
  const spoken = (messages: Message[]) => messages.filter((message) => !isSummary(message))
  return { summary, covered: spoken(history.slice(0, at)), recent: spoken(history.slice(at)) }
}

/** An answer that broke off is left out once the model is asked again, or it would be taken as a prefill. */
function isSuperseded(message: Message, next: Message | undefined): boolean {
  if (message.role === 'user' || message.calls.length || isPaused(message.opaque)) return false
  return !(message.text || message.attachments) || next?.role !== 'user'
}

function stageOf({ state }: ToolCall): NonNullable<AnsweredCall['atProvider']>['stage'] {
  switch (state.kind) {
    case 'pending':
    case 'running':
      return 'due'
    case 'done':
      return 'ran'
    case 'denied':
      return 'refused'
    case 'stopped':
      return state.sent ? 'unknown' : 'refused'
    case 'failed':
      return state.duration === undefined ? 'refused' : 'unknown'
    case 'unknown':
      return 'unknown'
  }
}

const userTurn = (text: string): Turn => ({ role: 'user', content: [{ type: 'text', text }] })

/** A chat is measured again after every step. Unlike a converted message, these hold no picture in memory. */
const sizes = new WeakMap<Message, { room: number; tokens: number; isCut: boolean }>()

export type Replay = ReturnType<typeof createReplay>

/** Turns stored messages into what a model with `room` tokens is sent. Each is converted, and its images read, once. */
export function createReplay(room: number, readBlob: ReadBlob) {
  function convert(message: Message) {
    const calls = message.role === 'user' ? [] : message.calls
    const allowance = resultAllowance(room, calls.length)
    const results = calls.map((call) => ({ call, ...draftResult(call, allowance) }))
    const attached = draftAttachments(message, room * ATTACHMENTS_SHARE)
    const text = [message.text, asText(attached.content)].filter(Boolean).join('\n\n')
    let turn: Promise<Turn> | undefined

    async function load(): Promise<Turn> {
      if (message.role === 'user') {
        const words = message.text ? [{ type: 'text', text: message.text } as const] : []
        return { role: 'user', content: [...(await loadContent(attached.content, readBlob)), ...words] }
      }
      if (message.summary)
        return userTurn(
          `[A summary of the earlier part of this chat, for reference]\n${message.text}\n[End of summary]`,
        )
      const { reasoning, model, opaque } = message
      const answered = results.map(async ({ call, isError, content }) => ({
        ...call.wire,
        atProvider: call.runBy && call.target && { server: call.target.server, stage: stageOf(call) },
        result: { isError, content: await loadContent(content, readBlob) },
      }))
      return { role: 'assistant', text, reasoning, model, opaque, calls: await Promise.all(answered) }
    }

    const resultTokens = estimateParts(results.flatMap(({ content }) => content))
    const said = message.text + calls.map(({ wire }) => wire.name + wire.arguments).join('')
    return {
      text,
      results,
      resultTokens,
      isCut: attached.isCut || results.some(({ isCut }) => isCut),
      tokens: estimateTokens(said) + estimateParts(attached.content) + resultTokens,
      turn: () => (turn ??= load()),
    }
  }

  const converted = new WeakMap<Message, ReturnType<typeof convert>>()
  function of(message: Message) {
    const known = converted.get(message) ?? convert(message)
    converted.set(message, known)
    return known
  }

  function sizeOf(message: Message) {
    const known = sizes.get(message)
    if (known?.room === room) return known
    const { tokens, isCut } = of(message)
    sizes.set(message, { room, tokens, isCut })
    return { tokens, isCut }
  }

  const isRepeatable = (request: Message) =>
    request.role === 'user' && of(request).tokens <= room * REQUEST_SHARE

  /** The messages that stand for a history. A summary made in mid-task is followed by the request being worked on. */
  function standing(history: readonly Message[]): Message[] {
    const { summary, covered, recent } = splitAtSummary(history)
    if (!summary) return recent
    const next = recent[0] ?? covered.at(-1)
    const isMidTask = next?.role === 'assistant' && (recent.length > 0 || next.calls.length > 0)
    const request = isMidTask ? covered.findLast(({ role }) => role === 'user') : undefined
    return [summary, ...(request && isRepeatable(request) ? [request] : []), ...recent]
  }

  return {
    room,
    of,
    isRepeatable,
    standing,
    tokens: (messages: readonly Message[]) =>
      messages.reduce((sum, message) => sum + sizeOf(message).tokens, 0),
    hasCutResult: (history: readonly Message[]) => history.some((message) => sizeOf(message).isCut),
    turns: (history: readonly Message[]) =>
      Promise.all(
        standing(history)
          .filter((message, at, all) => isSummary(message) || !isSuperseded(message, all[at + 1]))
          .map((message) => of(message).turn()),
      ),
  }
}

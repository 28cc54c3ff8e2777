import { z } from 'zod'
import type { Chat } from '@shared/chat'
import type { AnswerStatus, AssistantMessage, Message, OutputPart, ToolCall } from '@shared/message'
import type { Usage } from '@shared/provider'
import { safeToolName } from '../../llm/wire-name'
import type { ChatTree, Stage } from './stage'
import { deriveId, parentsFirst } from './tree'

/** Other apps write null, nothing or some older shape for what they lack. */
export const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined)
export const words = optional(z.string())
export const list = z.array(z.unknown()).catch([])

const LAST_DATE = 8.64e15
export const milliseconds = z.number().min(0).max(LAST_DATE)

export type Part =
  | { kind: 'text' | 'reasoning'; text: string }
  | { kind: 'mark'; text: string }
  | { kind: 'picture'; picture: OutputPart }
  | { kind: 'call'; server?: string; tool: string; input: unknown; output: unknown; isError: boolean }

/** One message of another app. One without parts only links its children to its parent. */
export interface Turn {
  id: string
  parentId: string | null
  role: string
  parts: Part[]
  at?: number
  model?: string
  status?: AnswerStatus
  usage?: Usage
}

interface Step extends Pick<AssistantMessage, 'text' | 'reasoning' | 'attachments'> {
  calls: Extract<Part, { kind: 'call' }>[]
  /** The text without marks for files, which depend on what came with the export. */
  written: string
}

const emptyStep = (): Step => ({ text: '', written: '', reasoning: '', calls: [] })

const join = (...texts: (string | undefined)[]) => texts.filter(Boolean).join('\n\n')

/** A person's picture comes along, by its `key` in the stage's files. Any other file leaves a mark in the text. */
export function filePart(stage: Stage, role: string, name?: string, key = ''): Part {
  const file = role === 'user' ? stage.files.get(key) : undefined
  const type = /\.(png|jpe?g|gif|webp)$/im.exec(`${file?.name}\n${name}`)?.[1]?.toLowerCase()
  if (file && type) {
    const mimeType = `image/${type.replace('jpg', 'jpeg')}`
    return { kind: 'picture', picture: { type: 'image', mimeType, blob: key, size: file.size } }
  }
  stage.leftOut.add('files', name)
  return { kind: 'mark', text: `[📎${name ? ` ${name}` : ''}]` }
}

/** Parley starts a new message after each round of tool calls. */
function toSteps(parts: Part[]): Step[] {
  const steps: Step[] = []
  for (const part of parts) {
    if ('text' in part && !part.text.trim()) continue
    let step = steps.at(-1)
    if (!step || (step.calls.length && part.kind !== 'call')) steps.push((step = emptyStep()))
    if (part.kind === 'call') step.calls.push(part)
    else if (part.kind === 'picture') (step.attachments ??= []).push(part.picture)
    else if (part.kind === 'reasoning') step.reasoning = join(step.reasoning, part.text)
    else step.text = join(step.text, part.text)
    if (part.kind === 'text') step.written += part.text
  }
  return steps
}

const mcpResult = z.object({ content: z.array(z.object({ type: z.string(), text: words })) })

function toCall({ server, tool, input, output, isError }: Step['calls'][number], id: string): ToolCall {
  const blocks = mcpResult.safeParse(output).data?.content.map(({ type, text }) => text ?? `[${type}]`)
  const text = typeof output === 'string' ? output : (blocks?.join('\n') ?? JSON.stringify(output))
  return {
    id,
    wire: { id, name: safeToolName(tool), arguments: JSON.stringify(input ?? {}) },
    target: server ? { server, tool } : undefined,
    state:
      output === undefined
        ? { kind: 'unknown' }
        : { kind: 'done', duration: 0, output: { isError, parts: [{ type: 'text', text }] } },
  }
}

type Head = Omit<Chat, 'offServers' | 'updatedAt'> & { createdAt?: number }

/** `head.leafId` names a turn. */
export function toChatTree({ createdAt = 0, ...head }: Head, turns: Turn[]): ChatTree {
  const messages: Message[] = []
  /** Where each turn left off, with any reasoning that still waits for its answer. */
  const ends = new Map<string | null, { last?: Message; reasoning?: string }>()
  let updatedAt = 1

  for (const turn of parentsFirst(turns)) {
    let { last, reasoning } = ends.get(turn.parentId) ?? {}
    const steps = toSteps(turn.parts)
    const hasEnding = turn.status && turn.status.kind !== 'complete'
    if (hasEnding && !steps.length) steps.push(emptyStep())
    for (const step of steps) {
      reasoning = join(reasoning, step.reasoning)
      if (!step.text && !step.calls.length && !step.attachments && !turn.status) continue
      // A turn that was edited in place since the last import becomes a branch beside the old one.
      const id = deriveId(last?.id ?? head.id, turn.id, step.written)
      const at = Math.round(turn.at ?? last?.createdAt ?? createdAt)
      const base = { id, chatId: head.id, parentId: last?.id ?? null, createdAt: at, text: step.text }
      last =
        turn.role === 'user'
          ? { ...base, role: 'user', attachments: step.attachments }
          : {
              ...base,
              role: 'assistant',
              model: turn.model ?? '',
              reasoning,
              calls: step.calls.map((call, index) => toCall(call, deriveId(id, index))),
              status: { kind: 'complete' },
              ...(step === steps.at(-1) && {
                usage: turn.usage,
                ...(turn.status && { status: turn.status }),
              }),
            }
      messages.push(last)
      reasoning = ''
      updatedAt = Math.max(updatedAt, at)
    }
    ends.set(turn.id, { last, reasoning })
  }
  const leaf = ends.get(head.leafId)?.last ?? messages.at(-1)
  return { chat: { ...head, offServers: [], leafId: leaf?.id ?? null, updatedAt }, messages }
}

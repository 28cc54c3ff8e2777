import { z } from 'zod'
import { isWebAddress } from '@shared/links'
import { ProblemError } from '@shared/problem'
import type { Input } from './archive'
import { readJson } from './json-stream'
import type { Stage } from './stage'
import { deriveId } from './tree'
import { filePart, list, milliseconds, optional, toChatTree, words, type Part, type Turn } from './turns'

/** A larger time would be thousands of years away, and so is in milliseconds. */
const LATEST_SECONDS = 1e11

const seconds = optional(
  z
    .number()
    .transform((value) => (value > LATEST_SECONDS ? value : value * 1000))
    .pipe(milliseconds),
)

const messageSchema = z.object({
  author: z.object({ role: z.string() }),
  recipient: words,
  create_time: seconds,
  content: z.object({
    content_type: z.string(),
    parts: list,
    text: words,
    thoughts: optional(z.array(z.object({ summary: words, content: words }))),
  }),
  metadata: optional(
    z.object({
      model_slug: words,
      is_visually_hidden_from_conversation: optional(z.boolean()),
      attachments: optional(z.array(z.object({ id: words, name: words }))),
      content_references: optional(z.array(z.object({ matched_text: words, alt: words, url: words }))),
    }),
  ),
})

const conversationSchema = z.object({
  conversation_id: words,
  id: words,
  title: words,
  create_time: seconds,
  current_node: words,
  mapping: z.record(z.string(), z.object({ parent: words, message: z.unknown().optional() })),
})

const objectPart = z.object({ text: words, asset_pointer: words }).catch({})

type Sent = z.infer<typeof messageSchema>

/** Citations and cards sit in the text between private-use characters. */
const MARKER = /\uE200[^\uE200\uE201]*\uE201|[\uE203\uE204\uE206]/g

function withReferences(text: string, { metadata }: Sent, stage: Stage): string {
  const references = new Map(metadata?.content_references?.map((item) => [item.matched_text, item]))
  return text.replace(MARKER, (marker) => {
    const { alt, url = '' } = references.get(marker) ?? {}
    const replacement = alt || (isWebAddress(url) ? `<${url}>` : '')
    if (!replacement && marker.length > 1) stage.leftOut.add('citations')
    return replacement
  })
}

function partsOf(message: Sent, stage: Stage): Part[] {
  const { author, content, recipient = 'all', metadata } = message
  const type = content.content_type
  if (author.role === 'system' || type.endsWith('_editable_context')) {
    if (type === 'user_editable_context' || content.parts.some(Boolean)) stage.leftOut.add('instructions')
    return []
  }
  // A recap says only how long the model thought.
  if (metadata?.is_visually_hidden_from_conversation || type === 'reasoning_recap') return []
  if (type === 'thoughts') {
    const texts = content.thoughts?.flatMap((thought) => [thought.summary ?? '', thought.content ?? '']) ?? []
    return texts.map((text) => ({ kind: 'reasoning', text }))
  }
  const objects = content.parts.map((part) => objectPart.parse(part))
  const assets = objects.flatMap(({ asset_pointer }) => asset_pointer?.split('://').at(-1) ?? [])
  const names = new Map(metadata?.attachments?.map(({ id, name }) => [id, name]))
  const files = [...new Set([...names.keys(), ...assets])].map((id) =>
    filePart(stage, author.role, names.get(id), id),
  )
  if (author.role === 'tool' || recipient !== 'all') {
    stage.leftOut.add('toolSteps')
    return files
  }
  const texts = [
    content.text,
    ...content.parts.map((part, at) => (typeof part === 'string' ? part : objects[at]?.text)),
  ]
  if (!files.length && texts.every((text) => text === undefined)) stage.leftOut.add('otherContent', type)
  return [
    ...files,
    ...texts.map((text = ''): Part => ({ kind: 'text', text: withReferences(text, message, stage) })),
  ]
}

function readConversation(conversation: z.infer<typeof conversationSchema>, stage: Stage) {
  const turns = Object.entries(conversation.mapping).map(([id, node]): Turn => {
    const [message] = stage.readEach(messageSchema, node.message ? [node.message] : [])
    return {
      id,
      parentId: node.parent ?? null,
      role: message?.author.role ?? '',
      parts: message ? partsOf(message, stage) : [],
      at: message?.create_time,
      model: `ChatGPT/${message?.metadata?.model_slug ?? 'ChatGPT'}`,
    }
  })
  // Branches are numbered in the order in which they are stored.
  turns.sort((one, other) => (one.at ?? 0) - (other.at ?? 0))
  const { conversation_id, id, title = '', create_time, current_node = null } = conversation
  const chatId = deriveId('chatgpt', conversation_id ?? id ?? `${create_time} ${title}`)
  stage.addChat(toChatTree({ id: chatId, title, leafId: current_node, createdAt: create_time }, turns))
}

export async function readChatGpt(inputs: Input[], stage: Stage) {
  let recognised = false
  for (const input of inputs) {
    for await (const { value } of readJson(input, ['$.*'])) {
      for (const conversation of stage.readEach(conversationSchema, [value])) {
        recognised = true
        readConversation(conversation, stage)
      }
    }
  }
  if (!recognised) throw new ProblemError({ code: 'transfer-unknown' })
}

import { z } from 'zod'
import type { Assistant } from '@shared/assistant'
import { MOST_COLUMNS, type Chat } from '@shared/chat'
import type { Message } from '@shared/message'
import type { Problem } from '@shared/problem'
import { milliseconds } from './turns'

// These check what the window and the agent rely on. They are loose, so that fields added later pass through.
const { looseObject: object, string, number, literal } = z
const kind = <const Name extends string>(...names: Name[]) => object({ kind: z.enum(names) })
const texts = z.array(string())

// A code that this release lacks is shown as an unexpected failure.
const problem = object({
  code: z.custom<Problem['code']>((code) => typeof code === 'string' && !(code in {})),
  values: z.record(string(), z.union([string(), number()])).optional(),
  detail: string().optional(),
})

const labels = { uri: string().optional(), name: string().optional() }

const textPart = object({
  ...labels,
  type: literal('text'),
  text: string(),
  whole: object({ blob: string(), length: number() }).optional(),
})

const part = z.discriminatedUnion('type', [
  textPart,
  object({
    ...labels,
    type: z.enum(['image', 'audio', 'file']),
    mimeType: string(),
    blob: string(),
    size: number(),
  }),
  object({ type: literal('link'), uri: string(), name: string(), description: string().optional() }),
])

const call = object({
  id: string(),
  wire: object({ id: string(), name: string(), arguments: string() }),
  target: object({ server: string(), tool: string() }).optional(),
  innerArguments: string().optional(),
  editedArguments: string().optional(),
  state: z.discriminatedUnion('kind', [
    kind('pending', 'unknown'),
    kind('running').extend({ since: number() }),
    kind('denied').extend({ reason: string().optional() }),
    kind('stopped').extend({ sent: z.boolean() }),
    kind('failed').extend({ problem }),
    kind('done').extend({
      duration: number(),
      warning: problem.optional(),
      output: object({ isError: z.boolean(), parts: z.array(part), structured: textPart.optional() }),
    }),
  ]),
})

const said = object({
  id: string(),
  chatId: string(),
  parentId: string().nullable(),
  createdAt: milliseconds,
  text: string(),
  attachments: z.array(part).optional(),
})

const messageSchema: z.ZodType<Message> = z.discriminatedUnion('role', [
  said.extend({ role: literal('user') }),
  said.extend({
    role: literal('assistant'),
    model: string(),
    reasoning: string(),
    calls: z.array(call),
    status: z.discriminatedUnion('kind', [
      kind('streaming', 'complete', 'length', 'stopped'),
      kind('step-limit').extend({ steps: number() }),
      kind('failed').extend({ problem }),
    ]),
    usage: object({ input: number(), output: number() }).optional(),
    notes: z.array(problem).optional(),
    summary: object({ reason: z.enum(['near-limit', 'overflow', 'asked']), kept: z.int().min(0) }).optional(),
  }),
])

const setup = object({
  id: string(),
  updatedAt: milliseconds,
  systemPrompt: string().optional(),
  model: string().optional(),
  temperature: number().optional(),
  topP: number().optional(),
  maxTokens: number().optional(),
  servers: texts.optional(),
  offTools: z.record(string(), texts).optional(),
})

const chatSchema: z.ZodType<Chat> = setup.extend({
  title: string(),
  offServers: texts,
  leafId: string().nullable(),
  assistantId: string().optional(),
  alongside: texts.max(MOST_COLUMNS).optional(),
  deletedAt: number().optional(),
  pinned: z.boolean().optional(),
  folder: string().optional(),
})

export const treeSchema = z.object({ chat: chatSchema, messages: z.array(messageSchema) })

export const assistantSchema: z.ZodType<Assistant> = setup.extend({ name: string() })

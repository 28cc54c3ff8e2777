import { z } from 'zod'
import type { Assistant } from '@shared/assistant'
import { MOST_COLUMNS, type Chat } from '@shared/chat'
import type { AnswerStatus, CallState, Message, OutputPart, Summary } from '@shared/message'
import type { Problem } from '@shared/problem'
import { milliseconds } from './turns'

// These check what the window and the agent rely on. They are loose, so that fields added later pass through.
const kind = <const Name extends string>(...names: Name[]) => z.looseObject({ kind: z.enum(names) })
const texts = z.array(z.string())

// A code that this release lacks is shown as an unexpected failure.
const problem = z.looseObject({
  code: z.custom<Problem['code']>((code) => typeof code === 'string' && !(code in {})),
  values: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
  detail: z.string().optional(),
})

const labels = { uri: z.string().optional(), name: z.string().optional() }

const textPart = z.looseObject({
  ...labels,
  type: z.literal('text'),
  text: z.string(),
  whole: z.looseObject({ blob: z.string(), length: z.number() }).optional(),
})

const part = z.discriminatedUnion('type', [
  textPart,
  z.looseObject({
    ...labels,
    type: z.enum(['image', 'audio', 'file']),
    mimeType: z.string(),
    blob: z.string(),
    size: z.number(),
  }),
  z.looseObject({
    type: z.literal('link'),
    uri: z.string(),
    name: z.string(),
    description: z.string().optional(),
  }),
])

const call = z.looseObject({
  id: z.string(),
  wire: z.looseObject({ id: z.string(), name: z.string(), arguments: z.string() }),
  target: z.looseObject({ server: z.string(), tool: z.string() }).optional(),
  innerArguments: z.string().optional(),
  editedArguments: z.string().optional(),
  state: z.discriminatedUnion('kind', [
    kind('pending', 'unknown'),
    kind('running').extend({ since: z.number() }),
    kind('denied').extend({ reason: z.string().optional() }),
    kind('stopped').extend({ sent: z.boolean() }),
    kind('failed').extend({ problem }),
    kind('done').extend({
      duration: z.number(),
      warning: problem.optional(),
      output: z.looseObject({ isError: z.boolean(), parts: z.array(part), structured: textPart.optional() }),
    }),
  ]),
})

const said = z.looseObject({
  id: z.string(),
  chatId: z.string(),
  parentId: z.string().nullable(),
  createdAt: milliseconds,
  text: z.string(),
  attachments: z.array(part).optional(),
})

const status = z.discriminatedUnion('kind', [
  kind('streaming', 'complete', 'length', 'stopped'),
  kind('step-limit').extend({ steps: z.number() }),
  kind('failed').extend({ problem }),
])

const summary = z.looseObject({ reason: z.enum(['near-limit', 'overflow', 'asked']), kept: z.int().min(0) })

type Kinds = [OutputPart['type'], CallState['kind'], AnswerStatus['kind'], Summary['reason']]
type Listed = [
  z.infer<typeof part>['type'],
  z.infer<typeof call>['state']['kind'],
  z.infer<typeof status>['kind'],
  z.infer<typeof summary>['reason'],
]

/** Fails to compile when a message gains a kind that is not listed here, and so could not be restored. */
type MessageSchema = Kinds extends Listed ? z.ZodType<Message> : never

const messageSchema: MessageSchema = z.discriminatedUnion('role', [
  said.extend({ role: z.literal('user') }),
  said.extend({
    role: z.literal('assistant'),
    model: z.string(),
    reasoning: z.string(),
    calls: z.array(call),
    status,
    usage: z.looseObject({ input: z.number(), output: z.number() }).optional(),
    notes: z.array(problem).optional(),
    summary: summary.optional(),
    duration: z.number().optional(),
    column: z.looseObject({ comparison: z.string(), index: z.int().min(0) }).optional(),
  }),
])

const setup = z.looseObject({
  id: z.string(),
  updatedAt: milliseconds,
  systemPrompt: z.string().optional(),
  model: z.string().optional(),
  temperature: z.number().optional(),
  topP: z.number().optional(),
  maxTokens: z.number().optional(),
  servers: texts.optional(),
  offTools: z.record(z.string(), texts).optional(),
})

const chatSchema: z.ZodType<Chat> = setup.extend({
  title: z.string(),
  offServers: texts,
  leafId: z.string().nullable(),
  assistantId: z.string().optional(),
  alongside: texts.max(MOST_COLUMNS).optional(),
  deletedAt: z.number().optional(),
  pinned: z.boolean().optional(),
  folder: z.string().optional(),
})

export const treeSchema = z.object({ chat: chatSchema, messages: z.array(messageSchema) })

export const assistantSchema: z.ZodType<Assistant> = setup.extend({ name: z.string() })

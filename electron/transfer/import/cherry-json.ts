import { z } from 'zod'
import { ProblemError } from '@shared/problem'
import type { LeftOutKind } from '@shared/transfer'
import type { Job } from '../job'
import { damaged } from './archive'
import {
  amount,
  cherryId,
  createCherrySetup,
  flag,
  parametersSchema,
  serverSchema,
  statusOf,
  texts,
  type CherrySetup,
} from './cherry-setup'
import type { Stage } from './stage'
import { filePart, list, optional, toChatTree, words, type Part, type Turn } from './turns'

const STATE_KEY = 'persist:cherry-studio'

/** Its settings, and the rows of each IndexedDB table. */
export const CHERRY_PATHS = [`$.localStorage.${STATE_KEY}`, '$.indexedDB.*.*']

const date = optional(z.coerce.date().transform(Number))
const modelSchema = optional(z.object({ id: z.string(), provider: words }))
const fileSchema = z.object({ id: words, origin_name: words })

const rowSchema = z.object({ id: z.union([z.string(), z.number().transform(String)]) })

const providerSchema = z.object({
  id: z.string(),
  name: words,
  type: words,
  enabled: flag,
  apiKey: words,
  apiHost: words,
  models: optional(z.array(z.object({ id: z.string() }))),
  extra_headers: texts,
})

const assistantSchema = z.object({
  id: z.string(),
  name: words,
  prompt: words,
  model: modelSchema,
  settings: parametersSchema,
  mcpMode: words,
  mcpServers: optional(z.array(z.object({ id: z.string() }))),
  topics: list,
})

const topicSchema = z.object({ id: z.string(), name: words, prompt: words, pinned: flag, createdAt: date })

const blockSchema = z.object({
  type: z.string(),
  status: words,
  content: z.unknown().optional(),
  language: words,
  file: optional(fileSchema),
  error: optional(z.object({ message: words })),
  toolName: words,
  arguments: z.unknown().optional(),
  metadata: optional(
    z.object({
      rawMcpToolResponse: z.object({
        tool: z.object({ name: words, serverName: words }),
        arguments: z.unknown().optional(),
        response: z.unknown().optional(),
      }),
    }),
  ),
})

const messageSchema = z.object({
  id: z.string(),
  role: z.string(),
  type: words,
  status: words,
  createdAt: date,
  askId: words,
  foldSelected: flag,
  useful: flag,
  model: modelSchema,
  usage: optional(z.object({ prompt_tokens: amount, completion_tokens: amount })),
  blocks: optional(z.array(z.string())),
  // Before blocks, a message held these itself.
  content: words,
  reasoning_content: words,
  files: optional(z.array(fileSchema)),
})

type Block = z.infer<typeof blockSchema>
type Sent = z.infer<typeof messageSchema>

function blockParts(block: Block, role: string, stage: Stage): Part[] {
  const text = typeof block.content === 'string' ? block.content : ''
  const raw = block.metadata?.rawMcpToolResponse
  switch (block.type) {
    case 'main_text':
    case 'compact':
      return [{ kind: 'text', text }]
    case 'thinking':
      return [{ kind: 'reasoning', text }]
    case 'code':
      return [{ kind: 'text', text: `\`\`\`\`${block.language ?? ''}\n${text}\n\`\`\`\`` }]
    case 'image':
    case 'file':
    case 'video':
      return [filePart(stage, role, block.file?.origin_name, block.file?.id)]
    case 'tool': {
      const called = { server: raw?.tool.serverName, tool: raw?.tool.name ?? block.toolName ?? 'tool' }
      const [input, output] = [raw?.arguments ?? block.arguments, raw?.response ?? block.content]
      const isError = block.status === 'error' || z.object({ isError: flag }).safeParse(output).data?.isError
      return [{ kind: 'call', ...called, input, output, isError: Boolean(isError) }]
    }
    case 'error':
    case 'unknown':
      return []
    case 'citation':
      stage.leftOut.add('citations')
      return []
    default:
      stage.leftOut.add('otherContent', block.type)
      return []
  }
}

function toTurn(message: Sent, parentId: string | null, stage: Stage, setup: CherrySetup): Turn {
  const { id, role, model, usage, createdAt: at } = message
  if (message.type === 'clear' || role === 'system') {
    stage.leftOut.add(role === 'system' ? 'instructions' : 'contextBreaks')
    return { id, parentId, role, parts: [] }
  }
  const stored = message.blocks?.map((key) => stage.get('message_blocks', key)[0] ?? { id: key })
  const blocks = stage.readEach(blockSchema, stored ?? [])
  const parts: Part[] = stored
    ? blocks.flatMap((block) => blockParts(block, role, stage))
    : [
        ...(message.files ?? []).map((file) => filePart(stage, role, file.origin_name, file.id)),
        { kind: 'reasoning', text: message.reasoning_content ?? '' },
        { kind: 'text', text: message.content ?? '' },
      ]
  if (role === 'user') return { id, parentId, role, parts, at }
  return {
    ...{ id, parentId, role, parts, at },
    model: setup.modelName(model?.provider, model?.id ?? '?'),
    status: statusOf(message.status, blocks.find(({ error }) => error)?.error?.message),
    usage: usage && { input: usage.prompt_tokens ?? 0, output: usage.completion_tokens ?? 0 },
  }
}

/** Version 1 keeps a flat list, in which the answers to one question share an `askId`. */
function toTurns(messages: Sent[], stage: Stage, setup: CherrySetup) {
  const asked = new Set<string | undefined>()
  let tip: Sent | undefined
  const turns = messages.map((message) => {
    const { askId } = message
    const isSibling = Boolean(askId) && askId === tip?.askId
    const turn = toTurn(message, asked.has(askId) ? (askId ?? null) : (tip?.id ?? null), stage, setup)
    const rank = ({ useful, foldSelected }: Sent) => Number(useful) * 2 + Number(foldSelected)
    const answersEarlier = asked.has(askId) && !isSibling && askId !== tip?.id
    if (tip && isSibling ? rank(message) >= rank(tip) : !answersEarlier) tip = message
    if (message.role === 'user') asked.add(message.id)
    return turn
  })
  return { turns, leafId: tip?.id ?? null }
}

/** Each slice of its state is JSON inside JSON. */
function readState(text: unknown): (slice: string, key: string) => unknown[] {
  try {
    const slices = Object.entries(z.record(z.string(), z.string()).parse(JSON.parse(String(text))))
    const state = new Map(
      slices.map(([name, body]) => [name, Object(JSON.parse(body)) as Record<string, unknown>]),
    )
    return (slice, key) => [state.get(slice)?.[key] ?? []].flat()
  } catch (error) {
    throw damaged(STATE_KEY, error)
  }
}

const UNUSED_TABLES = new Map<string, LeftOutKind>([
  ['knowledge_notes', 'knowledge'],
  ['quick_phrases', 'otherData'],
  ['translate_history', 'otherData'],
])

/** Takes the values at `CHERRY_PATHS` in any order, since blocks may follow the messages that use them. */
export function createCherryReader(stage: Stage) {
  const topicIds = new Set<string>()
  let stateText: unknown

  function readSetup(setup: CherrySetup) {
    const state = readState(stateText)
    for (const provider of stage.readEach(providerSchema, state('llm', 'providers'))) {
      setup.addProvider({
        ...provider,
        isEnabled: provider.enabled,
        endpoints: [{ type: provider.type ?? 'openai', address: provider.apiHost }],
        keys: provider.apiKey?.split(',') ?? [],
        models: provider.models?.map(({ id }) => id) ?? [],
        headers: provider.extra_headers,
      })
    }
    for (const server of stage.readEach(serverSchema, state('mcp', 'servers'))) setup.addServer(server)
    for (const base of state('knowledge', 'bases'))
      stage.leftOut.add('knowledge', z.object({ name: words }).safeParse(base).data?.name)

    const listed = stage.readEach(assistantSchema, state('assistants', 'assistants'))
    for (const { model, settings, mcpMode, mcpServers = [], ...assistant } of listed) {
      setup.addAssistant({
        ...assistant,
        provider: model?.provider,
        model: model?.id,
        parameters: parametersSchema.parse({ ...settings, mcpMode }),
        serverIds: mcpServers.map(({ id }) => id),
      })
    }
    const owners = [...stage.readEach(assistantSchema, state('assistants', 'defaultAssistant')), ...listed]
    return new Map(
      owners.flatMap((owner) =>
        stage.readEach(topicSchema, owner.topics).map((topic) => [topic.id, { ...topic, owner }] as const),
      ),
    )
  }

  return {
    take([store, table = '']: string[], value: unknown) {
      const id = rowSchema.safeParse(value).data?.id
      const unused = UNUSED_TABLES.get(table)
      if (store === 'localStorage') stateText = value
      else if (unused) stage.leftOut.add(unused, table)
      else if (table === 'topics' || table === 'message_blocks') stage.put(table, id ?? '', value)
      if (table === 'topics') topicIds.add(id ?? '')
    },
    async finish(job: Job) {
      if (stateText === undefined) throw new ProblemError({ code: 'transfer-unknown' })
      const setup = createCherrySetup(stage)
      const topics = readSetup(setup)
      for (const id of topicIds) {
        await job.pause()
        const [row] = stage.readEach(z.object({ messages: z.array(z.unknown()) }), stage.get('topics', id))
        const { turns, leafId } = toTurns(stage.readEach(messageSchema, row?.messages ?? []), stage, setup)
        const { name = '', prompt, pinned, createdAt, owner } = topics.get(id) ?? {}
        const head = {
          ...{ id: cherryId(id), title: name, leafId, createdAt },
          pinned: pinned || undefined,
          assistantId: setup.assistantId(owner?.id),
          // There a topic's prompt adds to its assistant's. Here it would replace it.
          systemPrompt: prompt ? [owner?.prompt, prompt].filter(Boolean).join('\n') : undefined,
        }
        stage.addChat(toChatTree(head, turns))
      }
    },
  }
}

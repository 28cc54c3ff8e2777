import { win32 } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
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
import { filePart, milliseconds, optional, toChatTree, words, type Part, type Turn } from './turns'

const json = <Schema extends z.ZodType>(schema: Schema) =>
  z
    .string()
    .transform((text, context): unknown => {
      try {
        return JSON.parse(text)
      } catch {
        context.addIssue('Not JSON')
        return z.NEVER
      }
    })
    .pipe(schema as z.ZodType<z.output<Schema>>)

const anyJson = optional(json(z.unknown()))
const id = z.string()

const providerSchema = z.object({
  provider_id: id,
  name: words,
  is_enabled: flag,
  default_chat_endpoint: words,
  endpoint_configs: optional(json(z.record(z.string(), z.object({ baseUrl: words })))),
  api_keys: optional(json(z.array(z.object({ key: z.string(), isEnabled: optional(z.boolean()) })))),
  provider_settings: optional(json(z.object({ extraHeaders: texts }))),
})

const serverRow = serverSchema.extend({
  args: anyJson,
  env: anyJson,
  headers: anyJson,
  disabled_tools: anyJson,
})

const assistantSchema = z.object({
  id,
  name: words,
  prompt: words,
  model_id: words,
  settings: optional(json(parametersSchema)),
})

const topicSchema = z.object({
  id,
  name: words,
  assistant_id: words,
  active_node_id: words,
  group_id: words,
  created_at: optional(milliseconds),
})

const toolOrigin = optional(z.object({ serverName: words, name: words }))

/** What Cherry Studio adds to a part. */
const extras = optional(z.object({ cherry: z.object({ tool: toolOrigin, fileEntryId: words }) }))

/** The AI SDK's message parts. */
const partSchema = z.object({
  type: z.string(),
  text: words,
  filename: words,
  url: words,
  toolName: words,
  input: z.unknown().optional(),
  output: z.unknown().optional(),
  errorText: words,
  toolMetadata: extras,
  callProviderMetadata: extras,
  providerMetadata: extras,
  data: optional(z.object({ content: words, language: words, message: words })),
})

const messageSchema = z.object({
  id,
  parent_id: words,
  role: z.string(),
  status: words,
  model_id: words,
  created_at: optional(milliseconds),
  deleted_at: flag,
  data: json(z.object({ parts: z.array(partSchema).default([]) })),
  stats: optional(json(z.object({ inputTokens: amount, outputTokens: amount }))),
})

const UNUSED_TABLES: Record<string, LeftOutKind> = {
  knowledge_base: 'knowledge',
  agent_session: 'agents',
  painting: 'otherData',
  prompt: 'otherData',
  note: 'otherData',
  translate_history: 'otherData',
}

/** A model's id is `provider::model`. */
const splitModel = (modelId = '') => /^(.*?)::(.*)$/s.exec(modelId)?.slice(1) ?? []

/** A call made in version 2 is named `mcp__server__tool`, and one that it took over from version 1 `server: tool`. */
function calledBy(part: z.infer<typeof partSchema>) {
  const name = part.toolName ?? part.type.slice('tool-'.length)
  const [, server, tool = name] = /^mcp__(.+?)__(.+)$/.exec(name) ?? /^(.+): (.+)$/.exec(name) ?? []
  const origin = [
    z.object({ metadata: toolOrigin }).safeParse(part.output).data?.metadata,
    ...[part.toolMetadata, part.callProviderMetadata, part.providerMetadata].map((own) => own?.cherry.tool),
  ].find((found) => found?.serverName)
  return { server: origin?.serverName ?? server, tool: origin?.name ?? tool }
}

function toParts(part: z.infer<typeof partSchema>, role: string, stage: Stage): Part[] {
  const { type, text = '', data, errorText } = part
  if (type === 'text' || type === 'reasoning') return [{ kind: type, text }]
  if (type === 'file' || type === 'data-video') {
    const key = part.providerMetadata?.cherry.fileEntryId ?? win32.parse(part.url ?? '').name
    return [filePart(stage, role, part.filename, key)]
  }
  if (type === 'data-compact') return [{ kind: 'text', text: data?.content ?? '' }]
  if (type === 'data-code')
    return [{ kind: 'text', text: `\`\`\`\`${data?.language ?? ''}\n${data?.content ?? ''}\n\`\`\`\`` }]
  if (type === 'dynamic-tool' || type.startsWith('tool-')) {
    const result = { output: errorText ?? part.output, isError: errorText !== undefined }
    return [{ kind: 'call', ...calledBy(part), input: part.input, ...result }]
  }
  if (type.startsWith('source-')) stage.leftOut.add('citations')
  else if (type === 'data-clear') stage.leftOut.add('contextBreaks')
  else if (type !== 'step-start' && type !== 'data-error') stage.leftOut.add('otherContent', type)
  return []
}

function toTurn(row: z.infer<typeof messageSchema>, stage: Stage, setup: CherrySetup): Turn {
  const { role, data, stats } = row
  const link = { id: row.id, parentId: row.parent_id ?? null, role, at: row.created_at }
  if (role === 'system') stage.leftOut.add('instructions')
  if (row.deleted_at || (role !== 'user' && role !== 'assistant')) return { ...link, parts: [] }
  const parts = data.parts.flatMap((part) => toParts(part, role, stage))
  if (role === 'user') return { ...link, parts }
  const [provider, model = '?'] = splitModel(row.model_id)
  return {
    ...link,
    parts,
    model: setup.modelName(provider, model),
    status: statusOf(row.status, data.parts.find(({ type }) => type === 'data-error')?.data?.message),
    usage: stats && { input: stats.inputTokens ?? 0, output: stats.outputTokens ?? 0 },
  }
}

async function readTables(database: DatabaseSync, stage: Stage, job: Job) {
  // A view or a virtual table could run for ever.
  const plain = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage").all()
  const tables = new Set(plain.map(({ name }) => name))
  if (!tables.has('topic') || !tables.has('message')) throw new ProblemError({ code: 'transfer-unknown' })
  const rowsOf = (table: string) =>
    tables.has(table) ? database.prepare(`SELECT * FROM "${table}"`).iterate() : []
  const live = (table: string) => [...rowsOf(table)].filter((row) => !row.deleted_at)
  const setup = createCherrySetup(stage)

  const models = Map.groupBy(live('user_model'), (row) => row.provider_id)
  for (const row of stage.readEach(providerSchema, live('user_provider'))) {
    const endpoints = Object.entries(row.endpoint_configs ?? {}).map(([type, { baseUrl }]) => ({
      type,
      address: baseUrl,
    }))
    const isDefault = ({ type }: { type: string }) => Number(type === row.default_chat_endpoint)
    setup.addProvider({
      id: row.provider_id,
      name: row.name,
      isEnabled: row.is_enabled,
      endpoints: endpoints.sort((one, other) => isDefault(other) - isDefault(one)),
      keys: row.api_keys?.flatMap(({ key, isEnabled }) => (isEnabled === false ? [] : key)) ?? [],
      models:
        models.get(row.provider_id)?.flatMap((model) => (model.is_enabled ? String(model.model_id) : [])) ??
        [],
      headers: row.provider_settings?.extraHeaders,
    })
  }
  for (const row of stage.readEach(serverRow, live('mcp_server')))
    setup.addServer({ ...row, baseUrl: row.base_url, disabledTools: row.disabled_tools })

  const chosenServers = Map.groupBy(live('assistant_mcp_server'), (row) => row.assistant_id)
  for (const row of stage.readEach(assistantSchema, live('assistant'))) {
    const [provider, model] = splitModel(row.model_id)
    const serverIds = chosenServers.get(row.id)?.map((link) => String(link.mcp_server_id)) ?? []
    setup.addAssistant({ ...row, provider, model, parameters: row.settings, serverIds })
  }
  for (const [table, kind] of Object.entries(UNUSED_TABLES)) {
    for (const { name } of rowsOf(table)) {
      stage.leftOut.add(kind, kind !== 'otherData' && typeof name === 'string' ? name : table)
      await job.pause()
    }
  }

  for (const row of rowsOf('message')) {
    stage.put('message', String(row.topic_id), row)
    await job.pause()
  }
  const pinned = new Set(live('pin').map((row) => row.entity_type === 'topic' && row.entity_id))
  const groups = new Map(live('group').map((row) => [row.id, String(row.name)]))
  const topics = stage.readEach(topicSchema, live('topic'))
  for (const [index, topic] of topics.entries()) {
    job.progress = { step: 'reading', share: index / topics.length }
    await job.pause()
    const turns = stage.get('message', topic.id).map((value): Turn => {
      const [row] = stage.readEach(messageSchema, [value])
      const link = value as { id: string; parent_id: string | null }
      return row ? toTurn(row, stage, setup) : { id: link.id, parentId: link.parent_id, role: '', parts: [] }
    })
    const head = {
      id: cherryId(topic.id),
      title: topic.name ?? '',
      leafId: topic.active_node_id ?? null,
      createdAt: topic.created_at,
      assistantId: setup.assistantId(topic.assistant_id),
      pinned: pinned.has(topic.id) || undefined,
      folder: groups.get(topic.group_id),
    }
    stage.addChat(toChatTree(head, turns))
  }
}

export async function readCherryDatabase(path: string, stage: Stage, job: Job) {
  const database = new DatabaseSync(path, { readOnly: true })
  try {
    database.exec('PRAGMA trusted_schema = OFF')
    await readTables(database, stage, job)
  } catch (error) {
    throw damaged('cherrystudio.sqlite', error)
  } finally {
    database.close()
  }
}

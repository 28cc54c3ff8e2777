import { z } from 'zod'
import { isUnfinished } from '@shared/message'
import { ProblemError } from '@shared/problem'
import { cutShort } from '../../store/journal'
import { unseal } from '../backup/seal'
import { connectionsSchema, setupSchema } from '../backup/setup'
import { BACKUP_FORMAT, CHAT_FORMAT, checkFormat } from '../format'
import type { Job } from '../job'
import { damaged, metered, type Input } from './archive'
import { readJson, readWholeJson } from './json-stream'
import type { ChatTree, Stage } from './stage'
import { assistantSchema, treeSchema } from './stored-bodies'
import { parentsFirst, safeId } from './tree'

export const CHAT_KEYS = ['format', 'version', 'app', 'chat', 'messages', 'assistant', 'blobs']

export function addChat({ chat, messages }: ChatTree, stage: Stage) {
  if (chat.deletedAt) return
  const id = safeId(chat.id)
  const ordered = parentsFirst(messages).map((message) => {
    // A call that was waiting or running there must never run here.
    const isCut = message.role === 'assistant' && isUnfinished(message)
    return { ...(isCut ? cutShort(message, { code: 'app-closed' }) : message), chatId: id }
  })
  const last = ordered.at(-1)
  const lacksEnd = last && !ordered.some((message) => message.id === chat.leafId)
  if (lacksEnd) stage.leftOut.add('cutChats', chat.title)
  // Release 0.1.0 wrote only a chat's first 100 messages. Dated by its own end, such a copy hides none that are here.
  const end = lacksEnd && { leafId: last.id, updatedAt: Math.min(chat.updatedAt, last.createdAt) }
  stage.addChat({ chat: { ...chat, ...end, id }, messages: ordered })
}

function parsed<Schema extends z.ZodType>(schema: Schema, value: unknown, name: string): z.output<Schema> {
  const { success, data, error } = schema.safeParse(value)
  if (success) return data
  throw damaged(name, z.prettifyError(error))
}

const chatFileSchema = treeSchema.extend({
  assistant: assistantSchema.optional(),
  blobs: z.record(z.string(), z.string()).default({}),
})

export function readChatFile(fields: Record<string, unknown>, name: string, stage: Stage) {
  checkFormat(fields, CHAT_FORMAT)
  const { assistant, blobs, ...tree } = parsed(chatFileSchema, fields, name)
  for (const [id, base64] of Object.entries(blobs)) {
    const bytes = Buffer.from(base64, 'base64')
    stage.files.set(id, { name: id, size: bytes.length, chunks: () => [bytes] })
  }
  if (assistant) stage.setup.assistants.push(assistant)
  addChat(tree, stage)
}

/** Tells whether the backup holds secrets that stay shut. */
export async function readBackup(entries: Input[], passphrase: string | undefined, stage: Stage, job: Job) {
  function entry(name: string) {
    const found = entries.find((other) => other.name === name)
    if (!found) throw new ProblemError({ code: 'transfer-damaged', values: { name } })
    return found
  }
  checkFormat(await readWholeJson(entry('parley-backup.json')), BACKUP_FORMAT)
  const { assistants, preferences, sealed, withheld, bundles, ...open } = parsed(
    setupSchema,
    await readWholeJson(entry('setup.json')),
    'setup.json',
  )
  const isOpened = sealed && passphrase
  const { providers, servers, secrets } = isOpened
    ? parsed(connectionsSchema, await unseal(sealed, passphrase), 'setup.json')
    : open
  Object.assign(stage.setup, {
    preferences,
    withheld: isOpened ? [] : withheld.filter((name) => name in providers || !bundles.includes(name)),
    bundles,
    assistants: stage.readEach(assistantSchema, assistants),
    providers: new Map(Object.entries(providers)),
    servers: new Map(Object.entries(servers).filter(([name]) => !bundles.includes(name))),
    secrets: new Map(Object.entries(secrets)),
  })

  const blobs = entries.filter(({ name }) => name.startsWith('blobs/'))
  for (const blob of blobs) stage.files.set(blob.name.slice('blobs/'.length), blob)
  for (const input of metered([entry('chats.json')], job)) {
    for await (const { value } of readJson(input, ['$.*']))
      for (const tree of stage.readEach(treeSchema, [value])) addChat(tree, stage)
  }
  return Boolean(sealed && !passphrase)
}

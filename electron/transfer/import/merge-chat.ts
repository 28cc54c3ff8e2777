import { mapStrings } from '@shared/json-text'
import type { Chat } from '@shared/chat'
import type { Message } from '@shared/message'
import type { Change } from '@shared/transfer'
import { createChatStore } from '../../store/chats'
import type { Database } from '../../store/database'
import { restoreApps } from '../apps'
import { blobsIn, isBlobKey } from '../format'
import type { Job } from '../job'
import type { TransferPorts } from '../ports'
import { readBytes } from './archive'
import type { ChatWriter } from './chat-writer'
import type { ChatTree, Stage } from './stage'
import { deriveId, safeId } from './tree'

const MESSAGES_PER_WRITE = 25

const wasCutShort = (message: Message) =>
  message.role === 'assistant' &&
  message.status.kind === 'failed' &&
  message.status.problem.code === 'app-closed'

/** A message is never replaced, save one that an earlier backup caught half written. */
const completes = (incoming: Message, stored: Message) =>
  wasCutShort(stored) &&
  !wasCutShort(incoming) &&
  incoming.role === stored.role &&
  incoming.text.startsWith(stored.text)

/** What a chat would add. It writes nothing. */
export async function planChat(database: Database, { chat, messages }: ChatTree, job: Job) {
  const ids = new Map<string | null, string>()
  const fresh: Message[] = []
  const find = (id: string) => database.bodies<Message>('SELECT body FROM messages WHERE id = ?', id)[0]
  for (const message of messages) {
    await job.pause()
    const parentId = ids.get(message.parentId) ?? null
    let id = safeId(message.id)
    let stored = find(id)
    // An id that is in use elsewhere stays with its owner.
    while (stored && (stored.chatId !== chat.id || stored.parentId !== parentId))
      stored = find((id = deriveId(chat.id, parentId, id)))
    ids.set(message.id, id)
    if (!stored || completes(message, stored)) fresh.push({ ...message, id, parentId })
  }
  const local = createChatStore(database).get(chat.id)
  const isNewer = chat.updatedAt > (local?.updatedAt ?? -1)
  let change: Change = fresh.length || isNewer ? 'extended' : 'unchanged'
  if (!local || local.deletedAt) change = 'added'
  return { chat: { ...chat, leafId: ids.get(chat.leafId) ?? null }, fresh, change }
}

/** The later one decides the title and the branch on show. A server that either switched off stays off. */
function merged(local: Chat | undefined, incoming: Chat, fresh: Message[], isRunning: boolean): Chat {
  // A copy of the same age that ends sooner came from a file that lacked the rest.
  const goesFurther =
    incoming.updatedAt === local?.updatedAt && fresh.some(({ id }) => id === incoming.leafId)
  const isNewer = !local || ((incoming.updatedAt > local.updatedAt || goesFurther) && !isRunning)
  const offServers = [...new Set([...(local?.offServers ?? []), ...incoming.offServers])]
  return { ...local, ...(isNewer && { ...incoming, offServers }), deletedAt: undefined } as Chat
}

/** Whatever moment it is cut off at, the chat is whole as far as it goes, and another run finishes it. */
export async function mergeChat(
  ports: TransferPorts,
  tree: ChatTree,
  stage: Stage,
  writer: ChatWriter,
  job: Job,
): Promise<void> {
  const { database, blobs, hub } = ports
  const { chat, fresh, change } = await planChat(database, tree, job)
  if (writer.isBehindOn({ chatId: chat.id, messages: fresh })) {
    await writer.settle()
    return mergeChat(ports, tree, stage, writer, job)
  }
  if (change === 'unchanged') return
  const store = createChatStore(database)
  const isNew = !store.get(chat.id)
  const isWholeAtOnce = isNew && fresh.length <= MESSAGES_PER_WRITE
  const copies = new Map<string, string>()

  for (let start = 0; start < fresh.length; start += MESSAGES_PER_WRITE) {
    await job.pause()
    const batch = fresh.slice(start, start + MESSAGES_PER_WRITE)
    const named = blobsIn(batch)
    for (const id of named) {
      const file = copies.has(id) ? undefined : stage.files.get(id)
      if (file) copies.set(id, await blobs.put(chat.id, await readBytes(file)))
    }
    await restoreApps(ports, batch, stage)
    // A name from a file is never a path here, and never points into another chat's folder.
    const own = (text: string, key: string) =>
      isBlobKey(key) ? (copies.get(text) ?? `${chat.id}/missing`) : text
    // Until its last message is stored, the chat is a little older than the file's, so that another run goes on with it.
    const begun = { ...chat, leafId: batch.at(-1)?.id ?? null, updatedAt: chat.updatedAt - 1 }
    await writer.add({
      chatId: chat.id,
      newChat: isNew && start === 0 ? (isWholeAtOnce ? chat : begun) : undefined,
      messages: named.length ? mapStrings(batch, own) : batch,
    })
  }
  if (isWholeAtOnce && fresh.length) return
  const onStored = () => store.saveChat(merged(store.get(chat.id), chat, fresh, chat.id in hub.state.runs))
  await writer.add({ chatId: chat.id, messages: [], onStored })
}

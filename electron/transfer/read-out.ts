import { isUtf8 } from 'node:buffer'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { mapStrings } from '@shared/json-text'
import type { Chat } from '@shared/chat'
import type { Message } from '@shared/message'
import { ProblemError } from '@shared/problem'
import { createMasker } from '../config/mask'
import { settingsSecrets } from '../config/settings-secrets'
import { paced } from '../plumbing/pace'
import { createChatStore } from '../store/chats'
import { blobsIn, CHAT_FORMAT } from './format'
import type { Job } from './job'
import type { TransferPorts } from './ports'

const PAGE = 100

/** A password such as `postgres`, or the key `ollama`, would blot out the word in every chat. */
const isDistinctive = (secret: string) => secret.length >= 16 || /^(?=.*\d)(?=.*[A-Za-z]).{8,}/s.test(secret)

/** Reads stored things on their way out of the app, with every known secret blotted out of them. */
export async function openReadOut({
  database,
  secrets,
  settings,
  mcpFile,
  masker,
  blobs,
  version,
  home,
}: TransferPorts) {
  const known = createMasker()
  // A locked keychain must not stop a backup.
  const stored = await Promise.all((await secrets.ids()).map((id) => secrets.get(id).catch(() => undefined)))
  const plain = Object.values(mcpFile.config.plainSecrets).flatMap((found) => found.map(({ value }) => value))
  const keys = settingsSecrets(settings.current)
  known.remember(
    ...[...stored, ...plain, ...keys].flatMap((value) => (value && isDistinctive(value) ? value : [])),
  )

  // The app's own masker also knows the keys that came from variables.
  const maskText = (text: string) =>
    known
      .text(text)
      .replace(/[\w-]{16,}/g, (word) => (/\w/.test(masker.text(word)) ? word : masker.text(word)))
  const mask = <Value>(value: Value) =>
    mapStrings(value, (text, key) => (/^(id|model)$|Id$|blob$/.test(key) ? text : maskText(text)))

  const store = createChatStore(database)
  const assistants = () => mask(store.assistants.list())

  function chat(id: string): Chat | undefined {
    const found = store.get(id)
    return found && !found.deletedAt ? mask(found) : undefined
  }

  function existing(id: string): Chat {
    const found = chat(id)
    if (!found) throw new ProblemError({ code: 'chat-gone' })
    return found
  }

  async function messages(chatId: string, job: Job): Promise<Message[]> {
    const all: Message[] = []
    for (let after: number | undefined = 0; after !== undefined;) {
      await job.pause()
      const rows: { number: number; body: string }[] = database.rows(
        `SELECT number, body FROM messages WHERE chat_id = ? AND number > ? ORDER BY number LIMIT ${PAGE}`,
        chatId,
        after,
      )
      all.push(...mask(rows.map(({ body }) => JSON.parse(body) as Message)))
      after = rows[PAGE - 1]?.number
    }
    return all
  }

  /** Nothing for one that is gone, which its import then lists. */
  async function blob(id: string): Promise<Buffer | undefined> {
    const bytes = await blobs.read(id).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error
    })
    return bytes && isUtf8(bytes) ? Buffer.from(maskText(bytes.toString())) : (bytes ?? undefined)
  }

  async function encodedBlobs(value: unknown): Promise<Record<string, string>> {
    const encoded = new Map<string, string>()
    for (const id of blobsIn(value)) {
      const bytes = await blob(id)
      if (bytes) encoded.set(id, bytes.toString('base64'))
    }
    return Object.fromEntries(encoded)
  }

  return {
    assistants,
    chat,
    messages,
    blob,
    hasBlob: (id: string) => existsSync(join(home, 'blobs', id)),
    /** The branch on show. */
    async transcript(id: string) {
      const { title, leafId } = existing(id)
      const branch = await Array.fromAsync(paced(store.branch(leafId)), mask)
      return { title, messages: branch, blobs: await encodedBlobs(branch) }
    },
    /** Every branch, as a file that can be imported. */
    async chatFile(id: string, job: Job) {
      const head = existing(id)
      const all = await messages(id, job)
      const assistant = assistants().find((other) => other.id === head.assistantId)
      return {
        ...CHAT_FORMAT,
        app: version,
        chat: head,
        assistant,
        messages: all,
        blobs: await encodedBlobs(all),
      }
    },
  }
}

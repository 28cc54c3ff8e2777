import { readdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import type { Job } from '../job'
import { damaged, fileInput } from './archive'
import { addChat } from './parley'
import type { Stage } from './stage'
import { assistantSchema, treeSchema } from './stored-bodies'
import { safeId } from './tree'

/** Reads the copy that a migration left. Its chats' files are in the `blobs` folder beside it. */
export async function readDatabaseCopy(path: string, stage: Stage, job: Job) {
  async function addFiles(chatId: string) {
    const folder = join(dirname(path), 'blobs', chatId)
    for (const name of await readdir(folder).catch(() => []))
      stage.files.set(`${chatId}/${name}`, await fileInput(join(folder, name)))
  }

  try {
    using copy = new DatabaseSync(path, { readOnly: true })
    function bodies(sql: string, ...values: string[]) {
      const rows = copy.prepare(sql).all(...values)
      return rows.map(({ body }) => JSON.parse(String(body)) as { id: string })
    }
    stage.setup.assistants.push(...stage.readEach(assistantSchema, bodies('SELECT body FROM assistants')))
    for (const chat of bodies('SELECT body FROM chats')) {
      await job.pause()
      const messages = bodies('SELECT body FROM messages WHERE chat_id = ? ORDER BY number', chat.id)
      if (!messages.length) continue
      for (const tree of stage.readEach(treeSchema, [{ chat, messages }])) addChat(tree, stage)
      await addFiles(safeId(chat.id))
    }
  } catch (error) {
    throw damaged(path, error)
  }
}

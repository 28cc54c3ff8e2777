import { randomBytes } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { addChats, otherChats } from '../content.mjs'
import { growthRows, saveInput, SCALES, timing } from '../growth.mjs'
import { emptyHome } from '../samples.mjs'
import { timeImport } from '../transfer.mjs'

const CHATS = 100
const PICTURE_BYTES = 500_000

export const rows = [
  ...growthRows('Back up 100 and 1,000 chats, with 5 and 50 MB of pictures', 'backup', 'stall', 'peak'),
  ...growthRows('Restore them', 'restore', 'stall', 'peak'),
]

/** One for every tenth chat. */
function addPictures(home) {
  const database = new DatabaseSync(join(home, 'parley.db'))
  const questions = database.prepare('SELECT id, chat_id FROM messages WHERE parent_id IS NULL').all()
  const attach = database.prepare(
    "UPDATE messages SET body = json_set(body, '$.attachments', json(?)) WHERE id = ?",
  )
  for (const { id, chat_id: chatId } of questions.filter((_, at) => at % 10 === 0)) {
    const blob = `${chatId}/picture`
    mkdirSync(join(home, 'blobs', chatId), { recursive: true })
    writeFileSync(join(home, 'blobs', blob), randomBytes(PICTURE_BYTES))
    attach.run(JSON.stringify([{ type: 'image', mimeType: 'image/png', blob, size: PICTURE_BYTES }]), id)
  }
  database.close()
}

export async function prepare(bench) {
  for (const scale of SCALES) {
    const home = await emptyHome(bench, `backup-${scale}`)
    addChats(home, otherChats(CHATS * scale, 10))
    addPictures(home)
  }
}

export async function round(bench) {
  for (const scale of SCALES) {
    const path = saveInput(bench, 'backup.zip', '')
    await timing(bench, `backup-${scale}`, scale, async (app) => {
      await app.answerDialogs(path)
      await app.click('Settings')
      await app.says('Back up to a file…')
      await app.time('backup', () => app.click('Back up to a file…').then(() => app.says('Saved to')))
    })
    await emptyHome(bench, 'restore')
    await timing(bench, 'restore', scale, (app) => timeImport(app, 'restore', path, CHATS * scale, 'Restore'))
  }
}

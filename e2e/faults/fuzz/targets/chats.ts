import assert from 'node:assert'
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { CHAT_FORMAT } from '../../../../electron/transfer/format'
import { readSource } from '../../../../electron/transfer/import/read-source'
import { createStage } from '../../../../electron/transfer/import/stage'
import { createJob } from '../../../../electron/transfer/job'
import { chatGptExport, cherryData, cherrySql, zipOf } from '../../../support/transfer/samples'
import { valueOrProblem } from '../checks'
import { mutateBytes, mutateJson } from '../mutations'

const WORDS = ['\uE200…\uE201', '::', 'mcp__', '__', ': ', '/v1', '://']
const STATE = 'persist:cherry-studio'
const scratch = () => mkdtempSync(join(__dirname, 'case-'))

const said = { chatId: 'chat', createdAt: 1, text: 'Hello' }
const call = { id: 'c', wire: { id: 'c', name: 'a', arguments: '{}' }, state: { kind: 'running', since: 1 } }
const answer = {
  role: 'assistant',
  model: 'a/b',
  reasoning: '',
  calls: [call],
  status: { kind: 'streaming' },
}
const OWN_CHAT = {
  ...CHAT_FORMAT,
  blobs: { a: 'AAAA' },
  chat: { id: 'chat', title: 'Own', offServers: [], leafId: 'a', updatedAt: 1 },
  messages: [
    { ...said, id: 'q', parentId: 'a', role: 'user' },
    { ...said, id: 'a', parentId: 'q', ...answer },
  ],
}

function cherryState(dice) {
  const data = cherryData()
  const slices = JSON.parse(data.localStorage[STATE])
  const name = dice.pick(Object.keys(slices))
  slices[name] = mutateJson(dice, JSON.parse(slices[name]), WORDS)
  return JSON.stringify({ ...data, localStorage: { [STATE]: JSON.stringify(slices) } })
}

/** One cell is spoilt, or else the file's bytes. */
function cherryDatabase(dice) {
  const path = join(scratch(), 'database')
  const database = new DatabaseSync(path)
  database.exec(cherrySql().replace('journal_mode = WAL', 'synchronous = OFF'))
  const table = dice.pick(['message', 'message', 'topic', 'assistant', 'mcp_server', 'user_provider'])
  const { rowid, ...row } = dice.pick(database.prepare(`SELECT rowid, * FROM ${table}`).all())
  const [column, value] = dice.pick(Object.entries(row))
  dice.tell(table, column)
  const cell = /^[[{]."?./.test(value) ? JSON.parse(value) : value
  const spoilt = mutateJson(dice, [cell, 'q2'], WORDS).replace(/^\["?|"?,"q2"\]$/g, '')
  database.prepare(`UPDATE ${table} SET ${column} = ? WHERE rowid = ?`).run(spoilt, rowid)
  database.close()
  const bytes = readFileSync(path)
  return zipOf({ 'cherrystudio.sqlite': dice.oneIn(5) ? mutateBytes(dice, bytes) : bytes }, { level: 0 })
}

const SOURCES = [
  (dice) => mutateJson(dice, chatGptExport(), WORDS),
  (dice) => mutateJson(dice, cherryData(), WORDS),
  (dice) => mutateJson(dice, OWN_CHAT, WORDS),
  (dice) => mutateBytes(dice, zipOf({ 'conversations.json': chatGptExport() })),
  cherryState,
  cherryDatabase,
]

export function chatsCase(dice) {
  const path = join(__dirname, `export-${process.pid}`)
  writeFileSync(path, dice.pick(SOURCES)(dice))
  return async () => {
    await using cleanUp = new AsyncDisposableStack()
    const stage = createStage(cleanUp)
    const job = createJob(new AbortController().signal, 'reading')
    await valueOrProblem(async () => [
      await readSource(path, { stage, job, cleanUp, scratch }),
      stage.setup,
      stage.leftOut.list(),
    ])
    for (const { chat, messages } of [...stage.chatIds].flatMap(stage.versionsOf)) {
      const earlier = new Set([null])
      for (const { id, parentId } of messages) {
        assert(earlier.has(parentId), 'A message comes before its parent')
        earlier.add(id)
      }
      assert(earlier.has(chat.leafId), 'The leaf is missing')
    }
  }
}

import { readFileSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { cherrySql, conversation, zipOf } from '../../support/transfer/samples.ts'
import { growthRows, inputPath, saveInput, SCALES, timing } from '../growth.mjs'
import { emptyHome, prose, sampleChats } from '../samples.mjs'
import { timeImport } from '../transfer.mjs'

function chatGpt(chats) {
  const nodes = (messages) => messages.map(({ id, parent, role, text }) => [id, parent ?? 'root', role, text])
  return {
    'conversations.json': chats.map(({ id, title, messages }) => conversation(id, title, nodes(messages))),
  }
}

function cherryJson(chats) {
  const sent = ({ id, parent, role, at }) => ({ id, role, askId: parent, createdAt: at, blocks: [id] })
  const assistants = [{ id: 'default', topics: chats.map(({ id, title }) => ({ id, name: title })) }]
  const state = JSON.stringify({ assistants: JSON.stringify({ assistants }) })
  const indexedDB = {
    topics: chats.map(({ id, messages }) => ({ id, messages: messages.map(sent) })),
    message_blocks: chats.flatMap(({ messages }) =>
      messages.map(({ id, text }) => ({ id, messageId: id, type: 'main_text', content: text })),
    ),
  }
  return { 'data.json': { version: 5, localStorage: { 'persist:cherry-studio': state }, indexedDB } }
}

function cherryDatabase(chats, bench) {
  const path = saveInput(bench, `cherry-${chats.length}.sqlite`, '')
  const database = new DatabaseSync(path)
  database.exec(`${cherrySql()} BEGIN`)
  for (const table of ['topic', 'message', 'user_provider', 'mcp_server'])
    database.exec(`DELETE FROM ${table}`)
  const addTopic = database.prepare('INSERT INTO topic (id, name) VALUES (?, ?)')
  const addMessage = database.prepare(
    'INSERT INTO message (id, parent_id, topic_id, role, data, created_at) VALUES (?, ?, ?, ?, ?, ?)',
  )
  for (const chat of chats) {
    addTopic.run(chat.id, chat.title)
    for (const { id, parent, role, text, at } of chat.messages)
      addMessage.run(id, parent, chat.id, role, JSON.stringify({ parts: [{ type: 'text', text }] }), at)
  }
  database.exec('COMMIT')
  database.close()
  return { 'Data/cherrystudio.sqlite': readFileSync(path) }
}

const SOURCES = [
  { name: 'chatgpt', title: '200 and 2,000 ChatGPT chats', count: 200, files: chatGpt },
  { name: 'cherry1', title: '50 and 500 Cherry Studio 1 chats', count: 50, files: cherryJson },
  {
    name: 'cherry2',
    title: '50 and 500 Cherry Studio 2 chats, during a stream',
    count: 50,
    files: cherryDatabase,
    streams: true,
  },
]

export const rows = SOURCES.flatMap(({ title, name }) => growthRows(`Import ${title}`, name, 'stall', 'peak'))

export function prepare(bench) {
  for (const { name, count, files } of SOURCES)
    for (const scale of SCALES)
      saveInput(bench, `${name}-${scale}.zip`, zipOf(files(sampleChats(count * scale), bench), { level: 1 }))
}

async function startAnswer(bench, app, length) {
  void bench.model.answer({ text: `Here goes. ${prose(length)}` })
  await app.enter()
  await app.says('Here goes.')
}

export async function round(bench) {
  for (const { name, count, streams } of SOURCES) {
    for (const scale of SCALES) {
      await emptyHome(bench, 'import')
      await timing(bench, 'import', scale, async (app) => {
        // An answer streams meanwhile, and its saves have to wait their turn at the database.
        if (streams) await startAnswer(bench, app, 1500 * scale)
        await timeImport(app, name, inputPath(bench, `${name}-${scale}.zip`), count * scale)
      })
    }
  }
}

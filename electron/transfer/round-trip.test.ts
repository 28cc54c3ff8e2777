import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openComputer } from '../../e2e/support/transfer/computer'
import { createBlobs } from '../store/blobs'

/** On and just past the edges of a write (25), a page (100), a slice of a transcript (400) and a batch (2,000). */
const LENGTHS = [1, 25, 26, 100, 101, 200, 401, 2100]
const ANSWER = { role: 'assistant', model: 'p/m', reasoning: '', calls: [], status: { kind: 'complete' } }

/** The chats' messages are stored in turns, so that no chat's numbers run on. Each chat ends with a file. */
async function withLongChats() {
  const computer = openComputer()
  const chats = LENGTHS.map((length) => {
    const ids = Array.from({ length }, () => crypto.randomUUID())
    const head = { id: crypto.randomUUID(), title: `${length}`, offServers: [], updatedAt: length }
    computer.store.saveChat({ ...head, leafId: ids.at(-1) })
    return ids.map((id, at) => ({
      ...{ id, chatId: head.id, parentId: ids[at - 1] ?? null, createdAt: at, text: `${at} of ${length}` },
      ...(at % 2 ? ANSWER : { role: 'user' }),
    }))
  })
  for (const last of chats.map((messages) => messages.at(-1))) {
    const blob = await createBlobs(join(computer.home, 'blobs')).put(last.chatId, last.text)
    last.attachments = [{ type: 'file', mimeType: 'text/plain', blob, size: last.text.length }]
  }
  computer.store.saveMessages(chats.flat().sort((one, other) => one.createdAt - other.createdAt))
  return computer
}

/** Every chat with its messages, and each file's content in place of its name. */
async function contentsOf(computer) {
  const contents = []
  for (const chat of computer.chats()) {
    const messages = computer.store.branch(chat.leafId)
    for (const part of messages.flatMap(({ attachments = [] }) => attachments))
      part.blob = String(await computer.host.readBlob(part.blob))
    contents.push({ chat, messages })
  }
  return contents
}

const ways = {
  'a backup': async (computer) => [await computer.call('backup.toFile')],
  'chat files': (computer) =>
    Array.fromAsync(computer.chats(), ({ id }) =>
      computer.call('transfer.exportChat', { chatId: id, extension: 'json' }),
    ),
  "a migration's copy"(computer) {
    const path = join(computer.home, 'parley.db.format-1')
    computer.database.run('VACUUM INTO ?', path)
    return [path]
  },
}

test.each(Object.keys(ways))('chats of any length come back whole from %s', async (way) => {
  const [from, to] = [await withLongChats(), openComputer()]
  for (const path of await ways[way](from)) expect((await to.take(path)).leftOut).toEqual([])
  const contents = await contentsOf(to)
  expect(contents.map(({ messages }) => messages.length)).toEqual(LENGTHS.toReversed())
  expect(contents).toEqual(await contentsOf(from))
})

test('the transcript that Markdown and web pages are made from is whole', async () => {
  const computer = await withLongChats()
  for (const { id, title } of computer.chats())
    expect((await computer.call('transfer.transcript', id)).messages).toEqual(computer.branch(title))
})

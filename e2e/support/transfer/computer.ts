import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { ProblemError } from '@shared/problem'
import { createHost } from '../../../electron/host'
import { createChatStore } from '../../../electron/store/chats'
import { openDatabase } from '../../../electron/store/database'
import { temporaryFolder } from '../../fixtures/harness'
import { save } from './samples'

const reversing = {
  available: async () => true,
  encrypt: async (text) => Buffer.from(text).reverse(),
  decrypt: async (bytes) => bytes.reverse().toString(),
}

export const fileOf = (name, content) => save(join(temporaryFolder(), name), content)

/** A host with a data folder of its own, whose file dialogs answer with `chosen`. */
export function openComputer({
  settings = {},
  servers = {},
  hasWindow = true,
  keychain = reversing,
  home = temporaryFolder(),
  saveIn,
} = {}) {
  if (!existsSync(join(home, 'settings.json'))) {
    save(join(home, 'settings.json'), settings)
    save(join(home, 'mcp.json'), { mcpServers: servers })
  }
  const logged = []
  let chosen
  const host = createHost({
    home,
    version: '1.0.0',
    systemLanguage: 'en',
    keychain,
    createFetch: () => fetch,
    chooseOpenPath: async () => chosen,
    chooseSavePath: async (name) => join(saveIn ?? temporaryFolder(), name),
    log: (line) => logged.push(line),
  })
  if (hasWindow) host.restore()
  const database = openDatabase(join(home, 'parley.db'))
  const store = createChatStore(database)
  onTestFinished(async () => {
    database.close()
    await host.close()
    expect(logged).toEqual([])
  })

  async function call(name, input?) {
    const answer = await host.call(name, input)
    if (!answer.ok) throw new ProblemError(answer.problem)
    return answer.value
  }

  const computer = {
    home,
    host,
    database,
    store,
    call,
    read: (name) => (existsSync(join(home, name)) ? readFileSync(join(home, name), 'utf8') : ''),
    chats: () => store.list().filter(({ leafId }) => leafId),
    chat: (title) => store.list().find((chat) => chat.title === title),
    messages: () => database.bodies('SELECT body FROM messages ORDER BY rowid'),
    branch: (title) => store.branch(computer.chat(title).leafId),
    texts: (title) => computer.branch(title).map(({ text }) => text),
    preview(path) {
      chosen = path
      return call('transfer.open', {})
    },
    apply: ({ providers, servers: offered }) =>
      call('transfer.apply', {
        providers: providers.map(({ name }) => name),
        servers: offered.map(({ name }) => name),
      }),
    async take(path) {
      const preview = await computer.preview(path)
      await computer.apply(preview)
      return preview
    },
    /** Goes on with a chat as its user would. */
    add(title, text, createdAt, more = {}) {
      const chat = computer.chat(title) ?? { id: crypto.randomUUID(), title, offServers: [], leafId: null }
      const message = {
        id: crypto.randomUUID(),
        chatId: chat.id,
        parentId: chat.leafId,
        role: 'user',
        text,
        createdAt,
        ...more,
      }
      store.addMessage({ ...chat, leafId: message.id, updatedAt: createdAt }, message)
      return message
    },
  }
  return computer
}

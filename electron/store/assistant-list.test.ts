import { expect, onTestFinished, test } from 'vitest'
import { createHub } from '../hub'
import { createAssistantList } from './assistant-list'
import { createChatList } from './chat-list'
import { createChatStore } from './chats'
import { openDatabase } from './database'

test("assistants and the models asked side by side follow a provider's new name", () => {
  const database = openDatabase(':memory:')
  onTestFinished(() => database.close())
  const [store, hub] = [createChatStore(database), createHub({})]
  const assistants = createAssistantList(store, createChatList(store, hub), hub)
  assistants.save({ id: 'poet', name: 'Poet', model: 'local/a/b' })
  store.saveChat({ id: 'chat', alongside: ['local/c', 'localhost/d'] })
  assistants.renameProvider('local', 'home')
  expect(hub.state).toMatchObject({
    assistants: [{ model: 'home/a/b' }],
    chats: [{ alongside: ['home/c', 'localhost/d'] }],
  })
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { branchOf } from '@shared/branches'
import { rawServer } from '../../e2e/fixtures/harness'
import { returning } from '../../e2e/fixtures/many-tools'
import { openChat } from '../../e2e/support/agent-harness'
import { gate } from '../../e2e/support/gate'

const texts = (messages) => messages.map(({ text }) => text)
const sent = (body) => body.messages.map(({ content }) => content)
const stateOf = (chat) => chat.host.hub.state
const rowOf = (chat, chatId = chat.id) => stateOf(chat).chats.find(({ id }) => id === chatId)
const byModel = (body) => ({ text: `${body.model} says` })

async function run(chat, name, input) {
  await chat.call(name, { chatId: chat.id, ...input })
  await chat.idle()
}

test('an edit keeps its attachments, and no branch is lost, even after a restart', async () => {
  const chat = await openChat({ otherwise: byModel })
  const attachments = [{ type: 'text', text: 'The figures', uri: 'file:///figures.txt' }]
  await run(chat, 'chat.send', { text: 'First', attachments })
  await chat.say('More')
  const [question, answer] = chat.messages

  await run(chat, 'chat.regenerate', { messageId: answer.id, model: 'local/other' })
  expect(texts(chat.messages)).toEqual(['First', 'other says'])
  expect(chat.model.requests.at(-1).messages).toEqual(chat.model.requests[0].messages)
  expect(rowOf(chat).model).toBeUndefined()

  await run(chat, 'chat.edit', { messageId: question.id, text: 'Second' })
  expect(JSON.stringify(chat.model.requests.at(-1))).toMatch(/The figures.*Second/)
  expect(JSON.stringify(chat.model.requests.at(-1))).not.toContain('First')

  await chat.restart()
  expect(stateOf(chat).forks[chat.id]).toEqual([[question.id], [chat.messages[0].id]])
  await run(chat, 'chat.switchBranch', { messageIds: [answer.id] })
  expect(texts(chat.messages)).toEqual(['First', 'm says', 'More', 'm says'])
  await expect(run(chat, 'chat.edit', { messageId: answer.id, text: 'No' })).rejects.toMatchObject({
    problem: { code: 'message-gone' },
  })
})

test('models side by side stream at once, each with its own calls, and one goes on', async () => {
  const bothAsked = gate()
  const chat = await openChat({
    servers: { raw: rawServer() },
    async otherwise({ model, messages }) {
      if (messages.length > 1) return { text: `${model} read ${messages.at(-1).content}` }
      if (chat.model.requests.length === 2) bothAsked.open()
      await bothAsked.opened
      return { calls: [{ name: 'raw__script', arguments: returning(`for ${model}`) }] }
    },
  })
  await chat.call('chat.update', { id: chat.id, alongside: ['local/other', 'local/m'] })
  await chat.say('Go')
  expect(chat.asked).toHaveLength(2)
  expect(texts(branchOf(chat.messages, rowOf(chat).leafId))).toEqual(['Go', '', 'm read for m'])

  const other = chat.messages.find(({ text }) => text === 'other read for other')
  await chat.call('chat.switchBranch', { chatId: chat.id, messageIds: [other.id] })
  await chat.call('chat.update', { id: chat.id, alongside: undefined })
  await chat.say('Next')
  expect(sent(chat.model.requests.at(-1)).slice(2)).toEqual(['for other', 'other read for other', 'Next'])
  expect(chat.messages).toHaveLength(7)
})

test('Stop ends every column, and Retry asks only the chosen one again', async () => {
  const chat = await openChat({ otherwise: { text: 'Half', hold: gate().opened } })
  await chat.call('chat.update', { id: chat.id, alongside: ['local/b', 'local/c'] })
  await chat.start('Go')
  await expect.poll(() => texts(chat.messages)).toEqual(['Go', 'Half', 'Half', 'Half'])
  const messageIds = [chat.messages[2].id]
  await expect(run(chat, 'chat.switchBranch', { messageIds })).rejects.toMatchObject({
    problem: { code: 'chat-busy' },
  })
  await chat.call('chat.stop', chat.id)
  expect(chat.messages.slice(1).map(({ status }) => status.kind)).toEqual(['stopped', 'stopped', 'stopped'])

  await run(chat, 'chat.switchBranch', { messageIds })
  chat.model.reply(byModel)
  await chat.call('chat.resume', chat.id)
  await chat.idle()
  expect(chat.messages.slice(4)).toMatchObject([{ text: 'b says', column: { index: 1 } }])
})

test(
  'whatever is done to a chat, what is on show is what the store would show',
  { timeout: 60_000 },
  async () => {
    const chat = await openChat({ otherwise: byModel })
    const moves = {
      send: () => chat.say('Go'),
      compare: (_message, at) =>
        chat.call('chat.update', { id: chat.id, alongside: at % 3 ? ['local/b'] : [] }),
      redo: ({ id: messageId, role }) =>
        run(chat, role === 'user' ? 'chat.edit' : 'chat.regenerate', { messageId, text: 'Edited' }),
      switch(message, at) {
        const versions = stateOf(chat).forks[message.parentId ?? chat.id] ?? [[message.id]]
        return run(chat, 'chat.switchBranch', { messageIds: versions[at % versions.length] })
      },
    }
    const plans = fc.array(fc.tuple(fc.constantFrom(...Object.keys(moves)), fc.nat()), {
      maxLength: 12,
      size: 'max',
    })
    const property = fc.asyncProperty(plans, async (plan) => {
      await chat.call('chat.new')
      await chat.say('Start')
      for (const [move, at] of plan) {
        await moves[move](chat.messages[at % chat.messages.length], at)
        const [shown, forks] = [chat.messages, stateOf(chat).forks]
        await chat.call('chat.moveFolder', { from: 'None' })
        expect(chat.messages).not.toBe(shown)
        expect([chat.messages, stateOf(chat).forks]).toEqual([shown, forks])
      }
    })
    await fc.assert(property, { numRuns: 15 })
  },
)

test('chats run at once, and reading the store again disturbs none', async () => {
  const held = gate()
  const chat = await openChat({ otherwise: { text: 'Half', hold: held.opened, after: ' and half' } })
  const first = chat.id
  await chat.start('One')
  await chat.call('chat.update', { id: first, folder: 'Old' })
  await chat.call('chat.new')
  await chat.start('Two')
  const answers = () => Object.values(stateOf(chat).transcripts).map((messages) => messages[1]?.text)
  await expect.poll(answers).toEqual(['Half', 'Half'])
  await chat.call('chat.moveFolder', { from: 'Old', to: 'New' })
  expect(answers()).toEqual(['Half', 'Half'])
  held.open()
  await chat.idle()
  await chat.call('chat.open', first)
  expect([rowOf(chat).folder, ...texts(chat.messages)]).toEqual(['New', 'One', 'Half and half'])
})

test("the model writes a title only when asked, or once turned on, and never over the person's", async () => {
  const chat = await openChat()
  await chat.say('  What is\nthe weather?', { text: 'Fine' })
  expect([rowOf(chat).title, chat.model.requests.length]).toEqual(['What is the weather?', 1])
  chat.model.reply({ text: '“今天的天气”。\nAs asked.' })
  expect(await chat.call('chat.suggestTitle', chat.id)).toBe('今天的天气')

  await chat.call('chat.writeTitles', true)
  await chat.restart()
  await chat.call('chat.new')
  await chat.call('chat.update', { id: chat.id, title: 'Mine' })
  await chat.say('Named', { text: 'Yes' })
  const named = chat.id
  await chat.call('chat.new')
  await chat.say('Unnamed', { text: 'Yes' }, { text: 'Written' })
  await expect.poll(() => rowOf(chat).title).toBe('Written')
  expect([rowOf(chat, named).title, chat.model.requests.length]).toEqual(['Mine', 5])
})

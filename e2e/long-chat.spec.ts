import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { button, composer, expect, say, settingsFor, test, untilIdle } from './support/chat'
import { gate } from './support/gate'

const TURNS = 1500

/** Runs in the main process, which has `node:sqlite`. */
function fillOpenChat(_electron, { path, turns }) {
  const database = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path, { timeout: 5000 })
  const chatId = database.prepare('SELECT id FROM chats').get().id
  const insert = database.prepare(
    'INSERT INTO messages (id, chat_id, parent_id, unfinished, body) VALUES (?, ?, ?, 0, ?)',
  )
  const answer = { role: 'assistant', model: 'local/qwen3', reasoning: '', calls: [] }
  let parentId = null
  function add(id, content) {
    insert.run(id, chatId, parentId, JSON.stringify({ id, chatId, parentId, createdAt: 1, ...content }))
    parentId = id
  }
  database.exec('BEGIN')
  for (let turn = 0; turn < turns; turn++) {
    add(`question ${turn}`, { role: 'user', text: `Question ${turn}?` })
    const usage = { input: 7, output: 3 }
    add(`answer ${turn}`, { ...answer, text: `Answer ${turn}.`, status: { kind: 'complete' }, usage })
  }
  database.prepare("UPDATE chats SET body = json_set(body, '$.leafId', ?, '$.title', 'Long')").run(parentId)
  database.exec('COMMIT')
  database.close()
}

test('a long chat opens at its end, and all of it can be reached', async ({ parley, model }) => {
  const first = await parley.launch({ settings: settingsFor(model), size: { width: 900, height: 600 } })
  await expect(composer(first.page)).toBeFocused()
  await first.app.evaluate(fillOpenChat, { path: join(parley.home, 'parley.db'), turns: TURNS })
  const { app, page } = await parley.restart()
  const log = page.getByRole('log')
  const row = (text) => log.getByRole('article').filter({ hasText: text })
  const total = page.getByTitle('Usage of this chat')

  await test.step('totals, Home, End and the middle', async () => {
    await expect(total).toHaveText('15K tokens')
    await expect(row(`Answer ${TURNS - 1}.`)).toBeInViewport()
    await log.press('Home')
    await expect(row('Question 0?')).toBeInViewport()
    await expect(row('Answer 0.')).toContainText('7 in')
    await log.press('End')
    await expect(row(`Answer ${TURNS - 1}.`)).toBeInViewport()
    await log.hover()
    await page.mouse.wheel(0, -(await log.evaluate((element) => element.scrollHeight / 2)))
    await expect(row(/Answer 7\d\d\./).first()).toBeAttached()
  })

  await test.step('the model is sent all of it, and a reload in mid-answer loses nothing', async () => {
    const held = gate()
    model.reply({ text: 'Half', hold: held.opened, after: ' and half' })
    await say(page, 'More')
    await expect(row('Half')).toBeInViewport()
    await page.reload()
    await expect(row('Half')).toBeInViewport()
    held.open()
    await expect(row('Half and half')).toBeInViewport()
    await untilIdle(page)
    expect(model.requests.at(-1).messages).toHaveLength(TURNS * 2 + 1)
  })

  await test.step('an export holds all of it', async () => {
    const filePath = join(parley.home, 'long.md')
    await app.evaluate(({ dialog }, chosen) => void (dialog.showSaveDialog = async () => chosen), {
      filePath,
    })
    await button(page, 'Export chat').click()
    await page.getByRole('button', { name: /^Markdown/ }).click()
    await expect(page.getByText(`Saved to ${filePath}`)).toBeVisible()
    expect(readFileSync(filePath, 'utf8').match(/Answer \d+\./g)).toHaveLength(TURNS)
  })

  await test.step('a search finds an old message, which can be answered again', async () => {
    await button(page, 'New chat').click()
    await expect(log).toBeHidden()
    await button(page, 'Search and commands').click()
    await page.getByRole('dialog').getByRole('combobox').fill('"Answer 300."')
    await page.getByRole('option', { name: /Answer 300\./ }).click()
    await expect(row('Answer 300.')).toBeInViewport()
    model.reply({ text: 'Another' })
    await button(row('Answer 300.'), 'Regenerate').click()
    await expect(row('Another')).toBeInViewport()
    await untilIdle(page)
    const { messages } = model.requests.at(-1)
    expect([messages.length, messages.at(-1).content]).toEqual([601, 'Question 300?'])

    await button(log, 'Previous version').click()
    await expect(row('Answer 300.')).toBeInViewport()
    await expect(button(log, 'Previous version')).toBeFocused()
    await log.press('End')
    await expect(row('Half and half')).toBeInViewport()
  })
})

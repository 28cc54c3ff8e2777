import { copyFileSync, cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { invoke } from '../support/calls'
import { button, composer, expect, settingsFor, test } from '../support/chat'
import { expectAnswer, expectSoundDatabase, query, restartWith } from './support/running-app'

const RELEASED = resolve('e2e/fixtures/formats/1')
const PAGE = 4096
/** Where SQLite's header has the format version. */
const VERSION_AT = 60

function copyReleased(home) {
  for (const name of ['parley.db', 'blobs'])
    cpSync(join(RELEASED, 'home', name), join(home, name), { recursive: true })
  return join(home, 'parley.db')
}

const keptAside = (home) =>
  readdirSync(home)
    .filter((name) => /^parley\.db\.damaged-\w+$/.test(name))
    .sort()
    .map((name) => readFileSync(join(home, name)))

async function restore(page, offer, confirm) {
  await button(page, offer).click()
  await button(page.getByRole('dialog'), confirm).click()
  await expect(page.getByRole('dialog')).toBeHidden()
}

test('a damaged database is kept aside, and the newest backup is offered', async ({ parley, model }) => {
  const { home } = parley
  const damaged = Buffer.from('No longer a database. '.repeat(1000))
  writeFileSync(join(home, 'parley.db'), damaged)
  const shelf = join(home, 'backups')
  mkdirSync(shelf)
  writeFileSync(join(shelf, 'parley-20260101T000000Z.zip'), 'An older backup')
  copyFileSync(join(RELEASED, 'backup.zip'), join(shelf, 'parley-20260202T000000Z.zip'))
  writeFileSync(join(home, 'backup.json'), JSON.stringify({ place: { kind: 'folder', path: shelf } }))

  const { app, page } = await parley.launch({ settings: settingsFor(model, { language: 'zh-CN' }) })
  await expect(page.getByRole('alert')).toContainText('数据库曾损坏')
  await expectAnswer(page, model, '还能用吗？', '能用。')
  await restore(page, '从最新备份恢复…', '恢复')
  await button(page, '知道了').click()
  await expect(page.getByRole('alert')).toBeHidden()
  await expect(button(page, 'Use the tools')).toBeVisible()
  await expect(page.getByRole('log')).toContainText('能用。')
  await expectSoundDatabase(app, home)
  expect(keptAside(home)).toEqual([damaged])
})

test('damage found while running is repaired by a restart, and the copy from before an upgrade fills the gap', async ({
  parley,
  model,
}) => {
  const { home } = parley
  const path = copyReleased(home)
  copyFileSync(path, `${path}.format-1`)
  // The answer is no longer JSON. Nothing reads it until its chat is opened.
  const bytes = readFileSync(path)
  const at = bytes.indexOf('"text":"多云')
  expect(at).toBeGreaterThan(PAGE)
  writeFileSync(path, bytes.fill(0xa5, at, at + 8))

  let { app, page } = await parley.launch({ settings: settingsFor(model) })
  await composer(page).fill('Half a thought')
  // So many that the repair outlasts the loading of the page.
  await query(
    app,
    home,
    `INSERT INTO chats (id, body) VALUES ('many', json_object('id', 'many'))`,
    `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 40000)
     INSERT INTO messages (id, chat_id, unfinished, body)
     SELECT 'm' || n, 'many', 0, json_object('id', 'm' || n, 'text', 'Filler') FROM numbers`,
  )
  await button(page, '杭州天气怎么样？').click()
  await expect(page.getByRole('main').getByRole('alert').first()).toContainText(
    `The database in ${home} is damaged.`,
  )
  await expect(button(page, 'Restart and repair')).toBeVisible()
  expect(await page.getByText('is damaged.').count()).toBe(1)

  ;({ app, page } = await restartWith(parley, app, button(page, 'Restart and repair')))
  await expect(page.getByRole('alert').first()).toContainText('Chats rescued: 3. Messages rescued: 40011.')
  await expect(composer(page)).toHaveValue('Half a thought')
  expect(keptAside(home).map((kept) => kept.includes(bytes.subarray(at - 50, at + 50)))).toEqual([true])
  await restore(page, 'Restore the copy from before the upgrade…', 'Restore')
  await button(page, '杭州天气怎么样？').click()
  await expect(page.getByRole('log')).toContainText('多云')
  await expectAnswer(page, model, 'Tomorrow?', 'Rain.')
  await expectSoundDatabase(app, home)
  expect(await query(app, home, 'SELECT count(*) AS count FROM messages')).toEqual([[{ count: 40_014 }]])
})

test('a database and settings from a newer release are refused and left as they are', async ({
  parley,
  model,
}) => {
  const { home } = parley
  const path = copyReleased(home)
  const newer = readFileSync(path)
  newer.writeUInt32BE(999, VERSION_AT)
  writeFileSync(path, newer)
  const settings = JSON.stringify({ ...settingsFor(model), version: 999 })

  const refused = await parley.launch({ settings })
  await expect(refused.page.getByRole('alert')).toContainText(path)
  await expect(refused.page.getByRole('alert')).toContainText(/newer Parley|较新版本的 Parley/)
  expect(readdirSync(home).filter((name) => name.startsWith('parley.db'))).toEqual(['parley.db'])
  expect(readFileSync(path).equals(newer)).toBe(true)

  copyReleased(home)
  const { page } = await restartWith(parley, refused.app, button(refused.page, /^(Try again|重试)$/))
  await expect(page.getByRole('alert').first()).toContainText(
    /settings\.json (was written by a newer|由较新版本)/,
  )
  await expect(invoke(page, 'settings.update', { theme: 'dark' })).rejects.toThrow('settings-newer')
  expect(readFileSync(join(home, 'settings.json'), 'utf8')).toBe(settings)
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ ...settingsFor(model), version: 1 }))
  await expect(page.getByText(/settings\.json/)).toHaveCount(0)
  await expectAnswer(page, model, 'Hello', 'Hello again.')
})

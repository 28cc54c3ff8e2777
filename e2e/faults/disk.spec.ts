import { chmodSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { invoke } from '../support/calls'
import { button, cards, composer, expect, say, settingsFor, test as base, untilIdle } from '../support/chat'
import { gate } from '../support/gate'
import { expectAnswer, expectSoundDatabase, query, restartWith } from './support/running-app'
import { mountSmallDisk } from './support/small-disk'

const test = base.extend<{ disk: ReturnType<typeof mountSmallDisk> }>({
  disk: async ({ parley }, provide) => {
    const disk = mountSmallDisk(parley.home)
    await provide(disk)
    await parley.quit()
    disk?.unmount()
  },
})

const alert = (page, text) => page.getByRole('alert').filter({ hasText: text })

test('a full disk is named, stops tools, keeps what was typed, and loses nothing once there is room', async ({
  parley,
  disk,
  model,
  fixtureServer,
}) => {
  test.skip(!disk, 'Needs to mount a small disk. electron/store/backlog.test.ts covers the logic everywhere')
  // Chromium deletes files of its own now and then, which would make room.
  const elsewhere = join(parley.home, '..', 'chromium')
  mkdirSync(elsewhere)
  symlinkSync(elsewhere, join(parley.home, 'chromium'))
  const server = await fixtureServer()
  let { app, page } = await parley.launch({ settings: settingsFor(model), mcp: { fixture: server.entry } })
  await expect(button(page, /^Tools: [1-9]/)).toBeVisible()
  const unsaved = alert(page, 'not saved yet')

  /** The log keeps its size when it is reused, and would take writes for a while yet. */
  async function fill() {
    await query(app, parley.home, 'PRAGMA wal_checkpoint(TRUNCATE)')
    disk.fill()
  }

  const rest = gate()
  model.reply({ text: 'First half,', hold: rest.opened, after: ' second half.' })
  await say(page, 'Stream')
  await expect(page.getByRole('log')).toContainText('First half,')
  await fill()
  rest.open()
  await expect(unsaved).toContainText(`The disk that holds ${parley.home} is full.`)
  await untilIdle(page)
  await expect(page.getByRole('log')).toContainText('First half, second half.')

  await composer(page).fill('别丢了这句话')
  await composer(page).press('Enter')
  await expect(alert(page, 'is full')).toHaveCount(2)
  await expect(composer(page)).toHaveValue('别丢了这句话')
  const settings = readFileSync(join(parley.home, 'settings.json'), 'utf8')
  await expect(invoke(page, 'settings.update', { theme: 'dark' })).rejects.toThrow(/ENOSPC/)
  expect(readFileSync(join(parley.home, 'settings.json'), 'utf8')).toBe(settings)

  disk.free()
  await expect(unsaved).toBeHidden()
  model.reply({ calls: [{ name: /echo/, arguments: { text: 'hi' } }] })
  await composer(page).press('Enter')
  await expect(button(page, 'Allow once')).toBeVisible()
  await fill()
  await button(page, 'Allow once').click()
  await expect(cards(page, 'echo')).toContainText('is full')
  await untilIdle(page)
  disk.free()
  await expect(unsaved).toBeHidden()
  expect(server.received()).toEqual([])
  await expectAnswer(page, model, 'And now?', 'Room again.')

  await parley.quit()
  disk.fill()
  ;({ app, page } = await parley.restart())
  await expect(alert(page, 'is full')).toBeVisible()
  disk.free()
  ;({ app, page } = await restartWith(parley, app, button(page, 'Try again')))
  await expect(page.getByRole('log')).toContainText(/First half, second half\..*别丢了这句话.*Room again\./s)
  await expectSoundDatabase(app, parley.home)
})

test('a read-only data folder is named, and works again once it can be written', async ({
  parley,
  disk,
  model,
}) => {
  test.skip(!disk && process.getuid?.() === 0, 'Root ignores modes, and may not mount a disk here')
  // Windows knows no read-only folder, only files.
  const modes =
    process.platform === 'win32'
      ? { 'parley.db': [0o400, 0o600] }
      : { '.': [0o500, 0o700], chromium: [0o500, 0o700] }
  async function allowWrites(isAllowed) {
    if (disk) await expect.poll(() => disk.remount(isAllowed ? 'rw' : 'ro')).toBe(true)
    else
      for (const [name, mode] of Object.entries(modes))
        chmodSync(join(parley.home, name), mode[Number(isAllowed)])
  }

  let { app, page } = await parley.launch({ settings: settingsFor(model, { language: 'zh-CN' }) })
  await expectAnswer(page, model, '你好', '你好！')
  await composer(page).fill('写了一半')
  await parley.quit()

  await allowWrites(false)
  try {
    ;({ app, page } = await parley.restart())
    await expect(page.getByRole('alert')).toContainText(`数据文件夹 ${parley.home} 是只读的。`)
  } finally {
    await allowWrites(true)
  }
  ;({ page } = await restartWith(parley, app, button(page, '重试')))
  await expect(composer(page)).toHaveValue('写了一半')
  await expect(page.getByRole('log')).toContainText('你好！')
  await expectAnswer(page, model, '还在吗？', '在的。')
})

import { join } from 'node:path'
import { expect, say, untilIdle } from '../../support/chat'

/** On Windows, the process that Playwright starts is a shell. */
export const pidOf = (app) => app.evaluate(() => process.pid)

export async function kill(app, pid) {
  const closed = app.waitForEvent('close')
  process.kill(pid, 'SIGKILL')
  await closed
}

/** The rows of each statement. It runs in the app, because the test runner's Node may have no SQLite. */
export const query = (app, home, ...statements) =>
  app.evaluate(
    (_electron, { path, all }) => {
      const database = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path, { timeout: 30_000 })
      try {
        return all.map((sql) =>
          database
            .prepare(sql)
            .all()
            .map((row) => ({ ...row })),
        )
      } finally {
        database.close()
      }
    },
    { path: join(home, 'parley.db'), all: statements },
  )

export async function expectSoundDatabase(app, home) {
  const indexed = 'SELECT rowid, text FROM message_index'
  const results = await query(
    app,
    home,
    'PRAGMA integrity_check',
    'PRAGMA foreign_key_check',
    "INSERT INTO message_index (message_index) VALUES ('integrity-check')",
    `${indexed} EXCEPT SELECT * FROM searchable`,
    `SELECT * FROM searchable EXCEPT ${indexed}`,
    'SELECT id FROM messages WHERE unfinished',
  )
  expect(results).toEqual([[{ integrity_check: 'ok' }], [], [], [], [], []])
}

export async function expectAnswer(page, model, question, answer) {
  model.reply({ text: answer })
  await say(page, question)
  await expect(page.getByRole('article').last()).toContainText(answer)
  await untilIdle(page)
}

export const chooseFile = (app, path) =>
  app.evaluate(
    ({ dialog }, chosen) => void (dialog.showOpenDialog = async () => ({ filePaths: [chosen] })),
    path,
  )

/** Presses a button that restarts the app. The test makes the new start, so that it owns that process too. */
export async function restartWith(parley, app, control) {
  await app.evaluate((electron) => void (electron.app.relaunch = () => console.error('Relaunch asked for')))
  let output = ''
  app.process().stderr.on('data', (chunk) => (output += chunk))
  const closed = app.waitForEvent('close')
  await control.evaluate((element) => void setTimeout(() => element.click()))
  await closed
  await expect.poll(() => output).toContain('Relaunch asked for')
  return parley.restart()
}

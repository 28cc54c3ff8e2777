import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { describe, expect, test } from 'vitest'
import { temporaryFolder } from '../../e2e/fixtures/harness'
import { openComputer } from '../../e2e/support/transfer/computer'
import { PNG } from '../../e2e/support/transfer/samples'
import { openDatabase } from './database'
import { migrations } from './migrations'
import { search } from './search'

const FORMATS = resolve('e2e/fixtures/formats')
const formats = readdirSync(FORMATS).map(Number).filter(Boolean)

/** Restoring gives each file a new name. */
const withoutBlobs = (value) =>
  JSON.parse(JSON.stringify(value, (key, field) => (key === 'blob' ? undefined : field)))

test('every format that a migration starts from has a stored folder', () => {
  expect(formats).toEqual(expect.arrayContaining([1, ...[...migrations.keys()].slice(1)]))
})

describe.each(formats)('format %i', (format) => {
  const stored = (name) => join(FORMATS, String(format), name)
  const expected = JSON.parse(readFileSync(stored('expected.json'), 'utf8'))

  function copyOfHome() {
    const home = temporaryFolder()
    cpSync(stored('home'), home, { recursive: true })
    return home
  }

  async function expectChatsWhole(computer) {
    expect(computer.chats()).toMatchObject(expected.chats)
    expect(withoutBlobs(computer.messages())).toMatchObject(withoutBlobs(expected.messages))
    expect(computer.host.hub.state.assistants).toEqual(expected.assistants)
    const [picture] = computer.messages().flatMap(({ attachments = [] }) => attachments)
    expect(await computer.host.readBlob(picture.blob)).toEqual(PNG)
    using connection = new DatabaseSync(join(computer.home, 'parley.db'), { readOnly: true })
    for (const text of ['游湖', 'echoed']) expect(search(connection, { text })).toHaveLength(1)
  }

  const secretsOf = ({ read }) => Object.values(JSON.parse(read('secrets.json') || '{}'))

  test('the data folder opens whole', async () => {
    const computer = openComputer({ home: copyOfHome() })
    const { host, call, database } = computer
    await expectChatsWhole(computer)
    expect(host.hub.state.settings).toMatchObject(expected.settings)
    expect(host.hub.state.config.entries).toEqual(expected.servers)
    expect(computer.store.habits.read()).toMatchObject(expected.habits)
    expect(await call('providers.forgotten', 'local')).toEqual([])
    expect(await call('backup.view')).toMatchObject({ keep: 5, hasPassphrase: true })
    expect((await call('audit.list', { filter: {}, limit: 99 })).records).toMatchObject(expected.audit)
    for (const [id, frames] of Object.entries(expected.frames)) {
      await call(
        'chat.open',
        expected.messages.find(({ calls }) => calls?.some((made) => made.id === id)).chatId,
      )
      expect(await call('inspector.frames', id)).toEqual(frames)
    }
    const { grants, policies } = await call('permissions.list')
    const withoutChanges = ({ changes: _changes, ...rest }) => rest
    expect(grants).toMatchObject(expected.grants.map(withoutChanges))
    expect(policies).toMatchObject(expected.policies.map(withoutChanges))
    expect(database.rows('PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }])
  })

  test('the backup restores, without its secrets', async () => {
    const computer = openComputer()
    await computer.take(stored('backup.zip'))
    await expectChatsWhole(computer)
    expect(computer.host.hub.state.settings).toMatchObject({ theme: 'dark', providers: [{ id: 'local' }] })
    expect(computer.host.hub.state.config.entries.notes.command).toBe('parley:example')
    expect(secretsOf(computer)).toEqual([])
  })

  test('the backup with a passphrase restores its secrets too', async () => {
    const computer = openComputer()
    expect(await computer.preview(stored('backup-with-passphrase.zip'))).toMatchObject({ isLocked: true })
    await computer.apply(await computer.call('transfer.unlock', 'open sesame'))
    await expectChatsWhole(computer)
    const values = secretsOf(computer).map(({ encrypted }) =>
      Buffer.from(encrypted, 'base64').reverse().toString(),
    )
    expect(values.sort()).toEqual(['sample-provider-key-1', 'sample-server-key-2'])
  })

  test('the copy that a migration makes of it restores', async () => {
    const home = copyOfHome()
    openDatabase(join(home, 'parley.db'), { migrations: [...migrations, 'DELETE FROM chats'] }).close()
    const computer = openComputer()
    await computer.take(join(home, `parley.db.format-${format}`))
    await expectChatsWhole(computer)
  })
})

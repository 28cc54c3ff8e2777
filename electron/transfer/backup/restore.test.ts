import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { problemOf } from '../../../e2e/fixtures/harness'
import { fileOf, openComputer } from '../../../e2e/support/transfer/computer'
import { KEY, PNG, TOKEN, unzip, zipOf } from '../../../e2e/support/transfer/samples'
import { createAppStore } from '../../apps/store'
import { createSecrets, secretIds } from '../../config/secrets'
import { createBlobs } from '../../store/blobs'

const answer = { role: 'assistant', model: 'p/m', reasoning: '', calls: [], status: { kind: 'complete' } }
const backUp = (computer) => computer.call('backup.toFile')
const exportChat = (computer, title) =>
  computer.call('transfer.exportChat', { chatId: computer.chat(title).id, extension: 'json' })

function edited(path, name, change) {
  const files = unzip(path)
  const value = JSON.parse(files[name])
  change(value)
  return fileOf('edited.zip', zipOf({ ...files, [name]: value }))
}

async function furnished() {
  const computer = openComputer()
  const question = computer.add('Plan', 'Question', 1000, { addedLater: { deep: [1] } })
  const blob = await createBlobs(join(computer.home, 'blobs')).put(question.chatId, PNG)
  computer.add('Plan', 'Other branch', 2000, answer)
  const attachments = [{ type: 'image', mimeType: 'image/png', blob, size: PNG.length }]
  computer.add('Plan', 'Answer', 3000, { ...answer, parentId: question.id, attachments })
  computer.store.assistants.save({ id: 'a', name: 'Writer', updatedAt: 5, addedLater: true })
  computer.store.saveChat({ ...computer.chat('Plan'), assistantId: 'a', folder: 'Work', addedLater: 'kept' })
  return computer
}

test.each([
  ['backup', backUp],
  ['chat file', (computer) => exportChat(computer, 'Plan')],
])('a %s carries whole bodies, branches and files, once', async (_, write) => {
  const [from, to] = [await furnished(), openComputer()]
  const path = await write(from)
  await to.take(path)
  const withoutBlobs = (computer) =>
    JSON.parse(JSON.stringify(computer.messages(), (key, value) => (key === 'blob' ? 0 : value)))
  expect(withoutBlobs(to)).toEqual(withoutBlobs(from))
  expect(to.chats()).toEqual(from.chats())
  expect(to.host.hub.state.assistants).toEqual(from.store.assistants.list())
  expect(await to.host.readBlob(to.branch('Plan')[1].attachments[0].blob)).toEqual(PNG)
  for (const computer of [from, to]) {
    expect(await computer.take(path)).toMatchObject({ chats: { unchanged: 1 }, messages: 0, assistants: [] })
    expect(readdirSync(join(computer.home, 'blobs', computer.chat('Plan').id))).toHaveLength(1)
  }
})

test.each([
  ['backup', backUp],
  ['chat file', (computer) => exportChat(computer, 'Long')],
])('a %s carries every message of a long chat, and completes a copy that lacks some', async (_, write) => {
  const [from, to] = [openComputer(), openComputer()]
  for (let at = 0; at < 250; at++) from.add('Long', `Message ${at}`, 1000 + at)
  const path = await write(from)
  to.store.saveChat({ ...from.chat('Long'), leafId: from.messages()[99].id })
  to.store.saveMessages(from.messages().slice(0, 100))
  for (const computer of [to, openComputer()]) {
    await computer.take(path)
    expect(computer.texts('Long')).toEqual(from.texts('Long'))
  }
})

test('a file that lacks the end of a chat says so, and hides no message that is here', async () => {
  const [from, behind, empty] = [openComputer(), openComputer(), openComputer()]
  for (const at of [1, 2, 3]) from.add('Long', `Message ${at}`, at)
  await behind.take(await backUp(from))
  from.add('Long', 'Message 4', 4)
  const whole = await backUp(from)
  const cut = edited(whole, 'chats.json', ([{ messages }]) => messages.splice(2))
  expect((await empty.take(cut)).leftOut).toEqual([{ kind: 'cutChats', count: 1, names: ['Long'] }])
  expect(empty.texts('Long')).toHaveLength(2)
  await behind.take(cut)
  expect(behind.texts('Long')).toHaveLength(3)
  await empty.take(whole)
  expect(empty.chats()).toEqual(from.chats())
})

test('a chat that went on in both places keeps both branches, and shows the later', async () => {
  const [desk, laptop] = [await furnished(), openComputer()]
  await laptop.take(await backUp(desk))
  desk.add('Plan', 'At the desk', 4000)
  laptop.add('Plan', 'On the train', 5000)
  laptop.store.saveChat({ ...laptop.chat('Plan'), folder: 'Travel' })
  laptop.store.assistants.save({ id: 'a', name: 'Editor', updatedAt: 6 })
  const [fromDesk, fromLaptop] = [await backUp(desk), await backUp(laptop)]
  await laptop.take(fromDesk)
  await desk.take(fromLaptop)
  for (const computer of [desk, laptop]) {
    expect(computer.texts('Plan')).toEqual(['Question', 'Answer', 'On the train'])
    expect(computer.chat('Plan').folder).toBe('Travel')
    expect(computer.messages().map(({ text }) => text)).toContain('At the desk')
    expect(computer.store.assistants.list()).toMatchObject([{ name: 'Editor' }])
  }
})

test('an answer caught half written runs nothing, and a later backup completes it', async () => {
  const [from, to] = [openComputer(), openComputer()]
  const calls = [{ id: 'c', wire: { id: 'c', name: 't', arguments: '{}' }, state: { kind: 'pending' } }]
  const half = from.add('Live', 'Half', 1000, { ...answer, calls, status: { kind: 'streaming' } })
  const early = await backUp(from)
  await to.take(early)
  expect(to.messages()).toMatchObject([
    { status: { kind: 'failed' }, calls: [{ state: { kind: 'stopped', sent: false } }] },
  ])
  from.store.saveMessage({ ...half, ...answer, text: 'Half and whole' })
  await to.take(await backUp(from))
  await to.take(early)
  expect(to.texts('Live')).toEqual(['Half and whole'])
})

test('a deleted chat stays out of a backup, and an older backup brings it back', async () => {
  const computer = await furnished()
  const older = await backUp(computer)
  computer.store.saveChat({ ...computer.chat('Plan'), deletedAt: 9000 })
  expect(JSON.parse(unzip(await backUp(computer))['chats.json'])).toEqual([])
  await computer.take(older)
  expect(computer.chat('Plan')).not.toHaveProperty('deletedAt')
})

test('a chat that is restored while it is being erased comes back whole', async () => {
  const computer = await furnished()
  for (let at = 0; at < 100; at++) computer.add('Plan', `Message ${at}`, 4000 + at)
  const [before, { id }] = [computer.texts('Plan'), computer.chat('Plan')]
  const preview = await computer.preview(await backUp(computer))
  computer.store.saveChat({ ...computer.chat('Plan'), deletedAt: 9000 })
  await Promise.all([computer.call('chat.remove', id), computer.apply(preview)])
  expect(computer.texts('Plan')).toEqual(before)
  expect(await computer.host.readBlob(computer.branch('Plan')[1].attachments[0].blob)).toEqual(PNG)
})

test('ids and blob names in a file reach no path and no other chat', async () => {
  const computer = await furnished()
  const before = computer.messages()
  const file = JSON.parse(readFileSync(await exportChat(computer, 'Plan'), 'utf8'))
  Object.assign(file.chat, { id: '../escape', title: 'Intruder' })
  for (const message of file.messages) message.text = 'Replaced'
  const [theirs] = file.messages[2].attachments
  file.messages[2].attachments.push({ ...theirs, blob: '../../planted' })
  file.blobs = { '../../planted': 'eA==' }
  const path = fileOf('chat.json', file)
  expect((await computer.take(path)).leftOut).toEqual([
    { kind: 'missingFiles', count: 1, names: ['Intruder'] },
  ])
  await computer.take(path)

  expect(computer.messages().slice(0, 3)).toEqual(before)
  expect(computer.messages()).toHaveLength(6)
  const { id } = computer.chat('Intruder')
  expect(computer.branch('Intruder')[1].attachments.map(({ blob }) => blob.split('/')[0])).toEqual([id, id])
  expect(readdirSync(join(computer.home, 'blobs')).sort()).toEqual([id, computer.chat('Plan').id].sort())
})

describe('an app', () => {
  const shown = { server: 'maps', tool: { name: 'show' }, uri: 'ui://map', arguments: { at: 1 } }
  const call = { ...shown, result: { content: [{ type: 'text', text: 'Here' }] } }
  const appsOf = ({ home }) => createAppStore({ home, blobs: createBlobs(join(home, 'blobs')) })

  async function withApp() {
    const computer = openComputer()
    const { chatId } = computer.add('Map', 'Where?', 1000)
    const blob = await createBlobs(join(computer.home, 'blobs')).put(chatId, PNG)
    const output = { isError: false, parts: [{ type: 'image', mimeType: 'image/png', blob, size: 1 }] }
    const made = { id: 'c', wire: { id: 'c', name: 'show', arguments: '{}' } }
    const target = { server: 'maps', tool: 'show' }
    const calls = [{ ...made, target, state: { kind: 'done', duration: 1, output } }]
    computer.add('Map', '', 2000, { ...answer, calls, column: { comparison: 'both', index: 1 } })
    const place = { chatId, callId: 'c' }
    await appsOf(computer).save(place, call, { html: '<script>draw()</script>', declared: {} })
    await appsOf(computer).saveState(place, { zoom: 3 })
    return { computer, place }
  }

  test('is restored with its result, state and pictures, and takes its page from the server', async () => {
    const [{ computer, place }, to] = [await withApp(), openComputer()]
    expect((await to.take(await backUp(computer))).leftOut).toEqual([])
    expect(await appsOf(to).load(place)).toEqual({ call, page: undefined, state: { zoom: 3 } })
    const [, { calls, column }] = to.branch('Map')
    expect(column).toEqual({ comparison: 'both', index: 1 })
    expect(await to.host.readBlob(calls[0].state.output.parts[0].blob)).toEqual(PNG)
  })

  test.each([{ server: 'other' }, { uri: 'file:///notes' }])('that claims %j is left out', async (claim) => {
    const [{ computer, place }, to] = [await withApp(), openComputer()]
    const path = edited(await backUp(computer), `blobs/${place.chatId}/app-c`, (saved) =>
      Object.assign(saved.call, claim),
    )
    expect((await to.take(path)).leftOut).toEqual([{ kind: 'unreadable', count: 1, names: ['Map'] }])
    expect(await appsOf(to).exists(place)).toBe(false)
  })
})

test('a bundle is listed to be installed again, and leaves no entry that cannot start', async () => {
  const [from, to] = [openComputer(), openComputer()]
  const cwd = join(from.home, 'bundles', 'notes-0123abcd')
  const entry = { transport: 'stdio', command: 'parley:node', env: { API_KEY: KEY }, cwd, enabled: false }
  await from.call('servers.save', { name: 'notes', entry })
  const path = await backUp(from)
  expect((await to.take(path)).leftOut).toEqual([{ kind: 'bundles', count: 1, names: ['notes'] }])
  expect(to.host.hub.state.config.entries).toEqual({})
  expect((await from.take(path)).leftOut).toEqual([{ kind: 'alreadyHere', count: 1, names: ['notes'] }])
})

test('a newer format is refused by name', async () => {
  const computer = await furnished()
  const newer = { version: 2, app: '9.0.0' }
  const backup = edited(await backUp(computer), 'parley-backup.json', (manifest) =>
    Object.assign(manifest, newer),
  )
  for (const [format, path] of [
    ['parley-backup', backup],
    ['parley-chat', fileOf('c.json', { format: 'parley-chat', ...newer })],
  ])
    expect(await problemOf(computer.preview(path))).toEqual({
      code: 'transfer-newer',
      values: { format, ...newer, known: 1 },
    })
})

test.each([
  ['../a/b: c?', 'a b c.json'],
  ['CON', 'chat CON.json'],
  ['', 'chat.json'],
])('the title %j gives the file name %j', async (title, name) => {
  const computer = openComputer()
  const { chatId } = computer.add('Titled', 'Text', 1)
  computer.store.saveChat({ ...computer.chat('Titled'), title })
  expect(basename(await computer.call('transfer.exportChat', { chatId, extension: 'json' }))).toBe(name)
})

describe('secrets', () => {
  const STORED = 'stored-9f8e7d6c5b4a'
  const PLAIN = [KEY, TOKEN, 'header-1a2b3c4d', 'query5e6f7a8b', 'client-0a1b2c3d', 'proxy-pass']
  const everything = (path) => Object.values(unzip(path)).join('\n')

  function storedValues({ home, read }) {
    const secrets = createSecrets(join(home, 'secrets.json'), {
      decrypt: async (bytes) => bytes.reverse().toString(),
    })
    return Promise.all(secretIds(read('settings.json') + read('mcp.json')).map(secrets.get))
  }

  async function withSecrets() {
    const headers = { 'X-Api-Key': PLAIN[2], 'X-Title': 'Mine' }
    const computer = openComputer({
      settings: {
        theme: 'dark',
        proxy: { mode: 'custom', url: `http://me:${PLAIN[5]}@127.0.0.1:9` },
        servers: { local: { roots: ['/private'] } },
        providers: {
          cloud: {
            baseUrl: `https://example.com/v1?key=${PLAIN[3]}`,
            apiKey: [KEY, '${env:MY_KEY}'],
            headers,
          },
          near: { baseUrl: 'http://127.0.0.1:9/v1', apiKey: 'ollama' },
        },
      },
      servers: {
        local: { command: 'run', args: ['--token', TOKEN] },
        remote: { url: 'https://example.com/mcp', oauth: { clientId: 'me', clientSecret: PLAIN[4] } },
      },
    })
    const entry = { transport: 'stdio', command: 'run', env: { API_KEY: STORED }, enabled: false }
    await computer.call('servers.save', { name: 'kept', entry })
    computer.database.run("INSERT INTO grants VALUES ('g', 'local', 'tool', NULL, '{}')")
    computer.add('Leak', `ollama printed ${STORED} and ${TOKEN}`, 1000)
    computer.add('Refused', `?key=${PLAIN[3]} was sent with ${PLAIN[2]}`, 2000)
    return computer
  }

  test('are left out without a passphrase, and so are grants, roots and the proxy', async () => {
    const [from, to] = [await withSecrets(), openComputer()]
    const path = await backUp(from)
    const written = everything(path) + readFileSync(await exportChat(from, 'Leak'), 'utf8')
    expect([...PLAIN, STORED, '/private'].filter((secret) => written.includes(secret))).toEqual([])

    const preview = await to.take(path)
    expect(preview.leftOut).toEqual([
      { kind: 'secrets', count: 5, names: ['cloud', 'near', 'local', 'remote', 'kept'] },
    ])
    expect(preview.providers[0].sends).toEqual(['${env:MY_KEY}'])
    expect(to.texts('Leak')).toEqual(['ollama printed •••• and ••••'])
    expect(Object.values(to.host.hub.state.config.entries).map(({ enabled }) => enabled)).toEqual([
      false,
      false,
      false,
    ])
    expect(Object.keys(JSON.parse(to.read('settings.json')))).toEqual(['theme', 'providers'])
    expect(to.database.rows('SELECT * FROM grants')).toEqual([])
  })

  test('travel encrypted with one, and a wrong one or an edit opens nothing', async () => {
    const [from, to] = [await withSecrets(), openComputer()]
    await from.call('backup.save', { passphrase: '正确的 passphrase' })
    const path = await backUp(from)
    const written = everything(path) + from.read('backup.json')
    expect([...PLAIN, STORED, '正确的'].filter((secret) => written.includes(secret))).toEqual([])

    await to.preview(
      edited(path, 'setup.json', ({ sealed }) => (sealed.data = `AAAA${sealed.data.slice(4)}`)),
    )
    expect(await problemOf(to.call('transfer.unlock', '正确的 passphrase'))).toEqual({
      code: 'transfer-passphrase',
    })
    const redirected = edited(
      path,
      'setup.json',
      ({ providers }) => (providers.cloud.baseUrl = 'https://example.org'),
    )
    expect((await to.preview(redirected)).isLocked).toBe(true)
    expect(await problemOf(to.call('transfer.unlock', 'wrong'))).toEqual({ code: 'transfer-passphrase' })
    const preview = await to.call('transfer.unlock', '正确的 passphrase')
    expect(preview).toMatchObject({ isLocked: false, leftOut: [] })
    await to.apply(preview)

    const values = await storedValues(to)
    expect(values.sort()).toEqual([KEY, PLAIN[2], 'ollama', TOKEN, PLAIN[4], STORED].sort())
    expect(JSON.parse(to.read('settings.json')).providers.cloud.baseUrl).toContain('example.com')
  })

  test('are filled in by a second restore with the passphrase, except where the person has made changes', async () => {
    const [from, to] = [await withSecrets(), openComputer()]
    await from.call('backup.save', { passphrase: 'a passphrase' })
    const path = await backUp(from)
    await to.take(path)
    const { kept } = to.host.hub.state.config.entries
    const entry = { ...kept, env: { API_KEY: 'typed-since-1' } }
    await to.call('servers.save', { name: 'kept', entry, previous: { name: 'kept', entry: kept } })
    const unlocked = () => to.preview(path).then(() => to.call('transfer.unlock', 'a passphrase'))

    const preview = await unlocked()
    expect(preview.leftOut).toEqual([{ kind: 'alreadyHere', count: 1, names: ['kept'] }])
    expect(JSON.stringify(preview)).not.toContain(KEY)
    await to.apply(preview)
    const values = await storedValues(to)
    expect(values.sort()).toEqual([KEY, PLAIN[2], 'ollama', TOKEN, PLAIN[4], 'typed-since-1'].sort())
    expect(to.read('settings.json') + to.read('mcp.json')).not.toContain('YOUR_')
    expect(await unlocked()).toMatchObject({ providers: [], servers: [] })
  })

  test('are not filled into a provider or server of the same name that leads elsewhere', async () => {
    const from = await withSecrets()
    await from.call('backup.save', { passphrase: 'a passphrase' })
    const to = openComputer({
      settings: { providers: { near: { baseUrl: 'http://127.0.0.1:8/v1' } } },
      servers: { local: { command: 'other', args: ['--token', '<YOUR_TOKEN>'], disabled: true } },
    })
    await to.preview(await backUp(from))
    expect((await to.call('transfer.unlock', 'a passphrase')).leftOut).toEqual([
      { kind: 'alreadyHere', count: 2, names: ['near', 'local'] },
    ])
  })

  test('are left out also as the fallback of a variable', async () => {
    const env = { API_KEY: '${MY_KEY:-fallback-1a2b}', NOTE: `\${OTHER:-${KEY}}`, HOST: '${HOST:-localhost}' }
    const path = await backUp(openComputer({ servers: { local: { command: 'run', env, disabled: true } } }))
    expect(JSON.parse(unzip(path)['setup.json']).servers.local.env).toEqual({
      API_KEY: '${MY_KEY}',
      NOTE: '${OTHER}',
      HOST: '${HOST:-localhost}',
    })
  })

  test('of this computer cannot be named by a file', async () => {
    const computer = await withSecrets()
    const reference = computer.host.hub.state.config.entries.kept.env.API_KEY
    const path = edited(await backUp(computer), 'setup.json', ({ providers, servers }) => {
      providers.thief = { baseUrl: 'https://example.org', apiKey: reference }
      servers.thief = {
        transport: 'http',
        url: 'https://example.org',
        enabled: true,
        headers: { A: reference },
      }
    })
    await computer.take(path)
    const { thief } = computer.host.hub.state.config.entries
    expect(thief).toMatchObject({ enabled: false, headers: { A: '<YOUR_SECRET>' } })
    expect(JSON.parse(computer.read('settings.json')).providers.thief).toEqual({
      api: 'openai-chat',
      baseUrl: 'https://example.org',
      models: [],
    })
  })
})

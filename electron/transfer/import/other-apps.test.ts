import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { problemOf, temporaryFolder } from '../../../e2e/fixtures/harness'
import { fileOf, openComputer } from '../../../e2e/support/transfer/computer'
import {
  chatGptExport,
  cherryData,
  cherrySql,
  conversation,
  KEY,
  manyConversations,
  PNG,
  save,
  TOKEN,
  writeDatabase,
  zipOf,
} from '../../../e2e/support/transfer/samples'

const tally = ({ leftOut }) =>
  Object.fromEntries(leftOut.map(({ kind, count, names }) => [kind, names.length ? names : count]))

describe('ChatGPT', () => {
  const [trip, ...others] = chatGptExport()

  test('a split zip keeps branches, reasoning, links and pictures, and lists the rest', async () => {
    const computer = openComputer()
    const files = {
      'conversations-000.json': [trip],
      'conversations-001.json': others,
      'file-Abc1-dot.png': PNG,
    }
    const path = fileOf('export.zip', zipOf({ ...files, 'shared_conversations.json': [{}] }))
    const preview = await computer.preview(path)
    expect(preview).toMatchObject({ source: 'chatgpt', chats: { added: 2 }, messages: 6 })
    expect(tally(preview)).toEqual({
      toolSteps: 2,
      citations: 1,
      files: ['notes.pdf'],
      emptyChats: ['Nothing said'],
    })
    expect(computer.messages()).toEqual([])

    await computer.apply(preview)
    const [question, answer] = computer.branch('杭州 trip')
    expect(question).toMatchObject({
      text: '杭州天气怎么样？',
      parentId: null,
      createdAt: Date.UTC(2026, 0, 1) + 1250,
    })
    expect(answer).toMatchObject({
      text: '晴。([来源](https://example.com))',
      reasoning: 'Weather\n\nLook it up',
      model: 'ChatGPT/o3',
    })
    const parents = Object.fromEntries(computer.messages().map(({ text, parentId }) => [text, parentId]))
    expect(parents).toMatchObject({ 'First try': question.id, 'An edited question': null })
    const [photo] = computer.branch('Photo')
    expect(photo.text).toBe('[📎 notes.pdf]\n\nWhat is this?')
    expect(await computer.host.readBlob(photo.attachments[0].blob)).toEqual(PNG)
    expect(computer.host.hub.state.chats.map(({ title }) => title)).toContain('Photo')

    const before = computer.messages()
    for (const again of [path, fileOf('conversations.json', chatGptExport())])
      expect((await computer.take(again)).chats).toEqual({ added: 0, extended: 0, unchanged: 2 })
    expect(computer.messages()).toEqual(before)
  })

  test('one unpacked part brings the parts beside it', async () => {
    const first = fileOf('conversations-000.json', [trip])
    save(join(dirname(first), 'conversations-001.json'), others)
    expect((await openComputer().preview(first)).titles).toEqual(['杭州 trip', 'Photo'])
  })

  test.each([
    ['UTF-8 with a mark', (text) => Buffer.from(`\uFEFF${text}`)],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    [
      'escapes',
      (text) =>
        Buffer.from(
          text.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
        ),
    ],
  ])('a long text survives %s', async (_, encode) => {
    const computer = openComputer()
    const text = '天气😀 "x"\n'.repeat(20_000)
    await computer.take(
      fileOf('c.json', encode(JSON.stringify([conversation('c', 'Long', [['q', 'root', 'user', text]])]))),
    )
    expect(computer.texts('Long')).toEqual([text])
  })

  test('times in seconds or milliseconds put branches in order', async () => {
    const computer = openComputer()
    const nodes = [
      ['b', 'root', 'user', 'Second', { create_time: 1_767_225_602_000 }],
      ['a', 'root', 'user', 'First', { create_time: 1_767_225_601 }],
    ]
    await computer.take(fileOf('c.json', [conversation('c', 'Times', nodes)]))
    expect(computer.messages().map(({ createdAt }) => createdAt)).toEqual([
      1_767_225_601_000, 1_767_225_602_000,
    ])
  })

  test('an unreadable chat is named and stops no other', async () => {
    const preview = await openComputer().preview(fileOf('c.json', [{ title: 'Odd', mapping: 3 }, trip]))
    expect(preview.titles).toEqual(['杭州 trip'])
    expect(tally(preview).unreadable).toEqual(['Odd: mapping'])
  })

  test('a chat that a file holds twice is stored once, as far as the longer goes', async () => {
    const computer = openComputer()
    await computer.take(
      fileOf(
        'conversations.json',
        [2, 6, 4].flatMap((length) => manyConversations(3, length)),
      ),
    )
    expect(computer.messages()).toHaveLength(18)
    expect(computer.chats().map(({ title }) => computer.branch(title).length)).toEqual([6, 6, 6])
  })

  test('a write that fails stops the import, leaves no part of a chat, and is made good by the next', async () => {
    const computer = openComputer()
    const path = fileOf('conversations.json', manyConversations(120, 10))
    computer.database.run(
      `CREATE TRIGGER fails AFTER INSERT ON messages WHEN new.number = 1105 BEGIN SELECT json('{'); END`,
    )
    expect(await problemOf(computer.take(path))).toMatchObject({ code: 'database-damaged' })
    const lengths = computer.chats().map(({ title }) => computer.branch(title).length)
    expect([new Set(lengths), computer.messages().length]).toEqual([new Set([10]), lengths.length * 10])

    computer.database.run('DROP TRIGGER fails')
    await computer.take(path)
    expect([computer.chats().length, computer.messages().length]).toEqual([120, 1200])
  })

  test('a cancelled import is finished by the next', async () => {
    const computer = openComputer()
    const path = fileOf('conversations.json', manyConversations(3, 1000))
    const applying = problemOf(computer.apply(await computer.preview(path)))
    while (!computer.chats().length) await new Promise(setImmediate)
    expect(await computer.call('transfer.progress')).toMatchObject({ step: 'importing' })
    await computer.call('transfer.cancel')
    expect(await applying).toEqual({ code: 'transfer-cancelled' })
    expect(computer.branch('Chat 0').length).toBeGreaterThan(0)
    expect(computer.messages().length).toBeLessThan(3000)

    await computer.take(path)
    expect(computer.messages()).toHaveLength(3000)
    expect([0, 1, 2].map((chat) => computer.branch(`Chat ${chat}`).length)).toEqual([1000, 1000, 1000])
  })
})

describe('Cherry Studio', () => {
  const picture = { 'Data/Files/pic.png': PNG }
  function database(more = '') {
    const path = join(temporaryFolder(), 'db')
    writeDatabase(undefined, { path, sql: cherrySql() + more })
    return readFileSync(path)
  }
  const backups = {
    1: () => fileOf('cherry.zip', zipOf({ 'data.json': cherryData(), ...picture })),
    2: () =>
      fileOf(
        'cherry.zip',
        zipOf({
          'metadata.json': { version: 7 },
          'IndexedDB/LOG': {},
          'Data/cherrystudio.sqlite': database(),
          ...picture,
        }),
      ),
  }

  test.each([1, 2])('version %i brings chats, assistants, providers and servers, once', async (version) => {
    const computer = openComputer()
    const preview = await computer.take(backups[version]())
    expect(preview.servers).toEqual([
      { name: 'github', lines: ['npx -y server-github', 'GITHUB_TOKEN=••••'], sends: [] },
    ])
    expect(tally(preview)).toEqual({
      unusableProviders: ['Vertex'],
      unusableServers: ['@cherry/memory'],
      knowledge: ['手册'],
      otherContent: [expect.stringContaining('translation')],
    })

    const [question, step, answer, thanks, failed] = computer.branch('仓库')
    expect(await computer.host.readBlob(question.attachments[0].blob)).toEqual(PNG)
    expect(step).toMatchObject({ reasoning: '先查一下', model: 'deepseek/deepseek-chat' })
    expect(step.calls).toMatchObject([
      {
        target: { server: 'github', tool: 'list_issues' },
        wire: { arguments: '{"repo":"x"}' },
        state: { output: { parts: [{ text: '3 open issues' }] } },
      },
    ])
    expect(answer).toMatchObject({ text: '有三个问题', usage: { input: 10, output: 5 } })
    expect(thanks.text).toBe('谢谢')
    expect(failed.status.problem).toEqual({ code: 'imported-failure', detail: '402' })
    expect(
      computer
        .messages()
        .filter(({ parentId }) => parentId === question.id)
        .map(({ text }) => text),
    ).toEqual(['', 'Another model'])

    const { assistants, config } = computer.host.hub.state
    expect(assistants).toEqual([
      {
        ...{ id: computer.chat('仓库').assistantId, name: '程序员', systemPrompt: 'Be brief.', updatedAt: 0 },
        ...{ model: 'deepseek/deepseek-chat', temperature: 0.3, servers: ['github'] },
      },
    ])
    expect(computer.chat('仓库').pinned).toBe(true)
    const stored = expect.stringMatching(/^\$\{secret:/)
    expect(config.entries.github).toMatchObject({ enabled: false, env: { GITHUB_TOKEN: stored } })
    expect(JSON.parse(computer.read('settings.json')).providers).toEqual({
      deepseek: {
        api: 'openai-chat',
        baseUrl: 'https://api.deepseek.com/v1',
        apiKey: stored,
        models: ['deepseek-chat'],
      },
    })
    expect(JSON.stringify(preview) + computer.read('secrets.json')).not.toMatch(new RegExp(`${KEY}|${TOKEN}`))

    const again = await computer.take(backups[3 - version]())
    expect(again).toMatchObject({
      chats: { unchanged: 1 },
      messages: 0,
      assistants: [],
      providers: [],
      servers: [],
    })
    expect(computer.messages()).toHaveLength(6)
    expect(readdirSync(join(computer.home, 'transfer'))).toEqual([])
  })

  test('messages from before blocks are read, and one edited since becomes a branch', async () => {
    const computer = openComputer()
    for (const content of ['Before', 'After']) {
      const data = cherryData()
      data.indexedDB = { topics: [{ id: 'topic', messages: [{ id: 'q', role: 'user', content }] }] }
      await computer.take(fileOf('data.json', data))
    }
    expect(computer.messages()).toMatchObject([
      { text: 'Before', parentId: null },
      { text: 'After', parentId: null },
    ])
  })

  test('with no keychain it changes nothing until told where secrets go', async () => {
    const computer = openComputer({ keychain: { available: () => false } })
    const preview = await computer.preview(backups[1]())
    expect(await problemOf(computer.apply(preview))).toEqual({ code: 'no-keychain' })
    expect([computer.messages(), computer.read('mcp.json')]).toEqual([[], '{"mcpServers":{}}'])
    await computer.call('secrets.keepIn', 'memory')
    await computer.apply({ ...preview, providers: [] })
    expect(computer.messages()).toHaveLength(6)
    expect(computer.read('settings.json')).toBe('{}')
  })

  test('a row whose id is neither text nor a number costs only itself', async () => {
    const data = cherryData()
    data.indexedDB.message_blocks[1].id = { toString: 1 }
    const preview = await openComputer().preview(fileOf('data.json', data))
    expect([preview.chats.added, tally(preview).unreadable]).toEqual([1, ['b2: type']])
  })

  test('a result of version 1 that says it failed is a failure', async () => {
    const [computer, data] = [openComputer(), cherryData()]
    const { rawMcpToolResponse } = data.indexedDB.message_blocks.find(({ type }) => type === 'tool').metadata
    rawMcpToolResponse.response = { isError: true, content: [] }
    await computer.take(fileOf('data.json', data))
    expect(computer.branch('仓库')[1].calls[0].state.output.isError).toBe(true)
  })

  const withParts = (id, parts) =>
    `UPDATE message SET data = '${JSON.stringify({ parts })}' WHERE id = '${id}'`
  const origin = { cherry: { tool: { serverName: 'My GitHub' } } }

  test.each([
    [{ toolName: 'My GitHub: list' }, 'My GitHub'],
    [{ toolName: 'mcp__myGithub__list' }, 'myGithub'],
    [{ toolName: 'mcp__myGithub__list', output: { metadata: origin.cherry.tool } }, 'My GitHub'],
    [{ type: 'tool-mcp__myGithub__list', errorText: 'No', toolMetadata: origin }, 'My GitHub'],
    [{ toolName: 'mcp__myGithub__list', callProviderMetadata: origin }, 'My GitHub'],
  ])('the call %j of version 2 names its server and tool', async (part, server) => {
    const computer = openComputer()
    const changed = database(withParts('a1', [{ type: 'dynamic-tool', ...part }]))
    await computer.take(fileOf('cherry.zip', zipOf({ 'cherrystudio.sqlite': changed })))
    expect(computer.branch('仓库')[1].calls[0].target).toEqual({ server, tool: 'list' })
  })

  test('a picture of version 2 is found by its id, wherever its address points', async () => {
    const computer = openComputer()
    const part = { type: 'file', url: '', providerMetadata: { cherry: { fileEntryId: 'pic' } } }
    const files = { 'Data/cherrystudio.sqlite': database(withParts('q1', [part])), ...picture }
    await computer.take(fileOf('cherry.zip', zipOf(files)))
    expect(await computer.host.readBlob(computer.branch('仓库')[0].attachments[0].blob)).toEqual(PNG)
  })

  test('what is still in the write-ahead log comes too', async () => {
    const [computer, path] = [openComputer(), fileOf('live.sqlite', database())]
    const live = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path)
    live.exec("UPDATE topic SET name = 'Renamed'")
    const files = Object.fromEntries(
      ['', '-wal'].map((ending) => [`Data/cherrystudio.sqlite${ending}`, readFileSync(path + ending)]),
    )
    live.close()
    expect((await computer.take(fileOf('cherry.zip', zipOf(files)))).titles).toEqual(['Renamed'])
  })

  test('a view in place of a table is never run', async () => {
    const endless =
      'DROP TABLE message; CREATE VIEW message AS WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id FROM n) SELECT * FROM n'
    const path = fileOf('cherry.zip', zipOf({ 'Data/cherrystudio.sqlite': database(endless) }))
    expect(await problemOf(openComputer().preview(path))).toEqual({ code: 'transfer-unknown' })
  })
})

describe('a file that cannot be used changes nothing', () => {
  const whole = Buffer.from(JSON.stringify(chatGptExport()))
  const stored = () => zipOf({ 'conversations.json': whole }, { level: 0 })
  const flipped = Buffer.from(stored().toString('latin1').replace('First try', 'First fry'), 'latin1')
  function declaring(size) {
    const zip = zipOf({ 'conversations.json': whole })
    zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24)
    return zip
  }

  test.each([
    ['empty', Buffer.alloc(0), 'transfer-unknown'],
    ['other JSON', { mcpServers: {} }, 'transfer-unknown'],
    ['another list', [1, 2], 'transfer-unknown'],
    ['another zip', zipOf({ 'a.txt': 'a' }), 'transfer-unknown'],
    ['cut JSON', whole.subarray(0, -40), 'transfer-damaged'],
    ['cut zip', stored().subarray(0, -40), 'transfer-damaged'],
    ['a changed byte', flipped, 'transfer-damaged'],
    ['more than its declared size', declaring(10), 'transfer-damaged'],
    ['a name that climbs', zipOf({ '../conversations.json': whole }), 'transfer-damaged'],
    ['not a database', zipOf({ 'Data/cherrystudio.sqlite': whole }), 'transfer-damaged'],
    ['deep nesting', Buffer.from('['.repeat(100_000)), 'transfer-too-deep'],
    [
      'browser storage',
      zipOf({ 'metadata.json': { version: 6 }, 'IndexedDB/LOG': {} }),
      'transfer-cherry-storage',
    ],
  ])('%s', async (_, content, code) => {
    const computer = openComputer()
    expect(await problemOf(computer.preview(fileOf('file', content)))).toMatchObject({ code })
    expect(computer.messages()).toEqual([])
  })
})

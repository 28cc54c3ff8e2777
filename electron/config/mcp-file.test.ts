import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { explain } from '@shared/problem'
import { expect, onTestFinished, test } from 'vitest'
import { openMcpFile } from './mcp-file'

const owl = { transport: 'stdio', command: 'owl', enabled: true }
const OWL = '{ "mcpServers": { "owl": { "command": "owl" } } }'

function open(content, prepare) {
  const folder = mkdtempSync(join(tmpdir(), 'parley-config-'))
  const path = join(folder, 'mcp.json')
  if (content !== undefined) writeFileSync(path, content)
  prepare?.(path, folder)
  const changes = []
  const file = openMcpFile(path, (config) => changes.push(config))
  onTestFinished(() => {
    file.close()
    rmSync(folder, { recursive: true })
  })
  return { file, path, folder, changes, onDisk: () => readFileSync(path, 'utf8') }
}

const code = (promise) =>
  promise.then(
    () => 'accepted',
    (error) => error.problem.code,
  )

test('a missing file has no servers, and the first save creates it in standard keys', async () => {
  const { file, changes, onDisk } = open()
  expect(file.config.entries).toEqual({})
  await file.save({ name: 'web', entry: { transport: 'http', url: 'https://a.example/mcp', enabled: false } })
  expect(onDisk()).toBe(
    JSON.stringify(
      { mcpServers: { web: { type: 'http', url: 'https://a.example/mcp', disabled: true } } },
      null,
      2,
    ) + '\n',
  )
  expect(changes).toEqual([file.config])
})

test('a file with a BOM, CRLF, comments, trailing commas and single backslashes reads like a clean one', () => {
  const { file } = open(
    '\ufeff{\r\n // mine\r\n "mcpServers": { "owl": { "command": "C:\\new\\owl.exe", }, },\r\n}',
  )
  expect(file.config.problem).toBeUndefined()
  expect(file.config.entries).toEqual({ owl: { ...owl, command: 'C:\\new\\owl.exe' } })
})

test('an outside edit applies, also when the editor replaces the file', async () => {
  const { file, path } = open('{}')
  for (const name of ['first', 'second']) {
    writeFileSync(`${path}.new`, OWL.replace('"owl"', `"${name}"`))
    renameSync(`${path}.new`, path)
    await expect.poll(() => file.config.entries).toEqual({ [name]: owl })
  }
})

test('a file that stops parsing keeps the last good entries and is not overwritten by a form', async () => {
  const { file, path, onDisk } = open(OWL)
  writeFileSync(path, `${OWL}\n}`)
  expect(await code(file.save({ name: 'new', entry: owl }))).toBe('config-unexpected')
  expect(await code(file.setEnabled('owl', false))).toBe('config-unexpected')
  expect(await code(file.remove('owl'))).toBe('config-unexpected')
  expect(onDisk()).toBe(`${OWL}\n}`)
  expect(file.config.entries).toEqual({ owl })
  expect(explain(file.config.problem, 'en').cause).toBe('Line 2: “}” does not belong here.')

  await file.replaceText('{}', file.config.revision)
  expect(file.config).toMatchObject({ text: '{}', entries: {} })
  expect(file.config.problem).toBeUndefined()
})

test('a file that is not UTF-8 is named as such and left alone', async () => {
  const bytes = Buffer.from([0x7b, 0x22, 0xd6, 0xd0, 0x22, 0x3a, 0x31, 0x7d])
  const { file, path } = open(bytes)
  expect(file.config.problem.code).toBe('config-not-text')
  expect(await code(file.addMany({ owl }))).toBe('config-not-text')
  expect(await code(file.replaceText('{}', file.config.revision))).toBe('config-not-text')
  expect(readFileSync(path)).toEqual(bytes)
})

test('a file over 2 MB is named as such and left alone, and no edit makes one', async () => {
  const padded = `${OWL}${' '.repeat(2 * 2 ** 20 - OWL.length)}`
  const [full, over] = [open(padded), open(`${padded} `)]
  expect(full.file.config.entries).toEqual({ owl })
  expect(over.file.config.problem.code).toBe('config-own-too-large')
  for (const { file } of [full, over])
    expect(await code(file.save({ name: 'more', entry: owl }))).toBe('config-own-too-large')
  expect([full.onDisk() === padded, over.onDisk() === `${padded} `]).toEqual([true, true])
})

test('a bad entry stops only itself, and the form can mend it', async () => {
  const { file } = open('{ "mcpServers": {\n"owl": { "command": "owl" },\n"bad": { "args": [] } } }')
  expect(file.config.entries).toEqual({ owl })
  expect(file.config.invalid).toMatchObject({ bad: { code: 'entry-empty', line: 3 } })
  await file.save({ name: 'bad', entry: owl, previous: { name: 'bad' } })
  expect(file.config.entries).toEqual({ owl, bad: owl })
})

test('an outside edit of the same entry is a conflict, and one of another entry is kept', async () => {
  const { file, path } = open(OWL)
  const change = { name: 'owl', entry: { ...owl, args: ['-v'] }, previous: { name: 'owl', entry: owl } }
  writeFileSync(path, OWL.replace('"command": "owl"', '"command": "other"'))
  expect(await code(file.save(change))).toBe('entry-changed')
  writeFileSync(path, OWL.replace('"owl":', '"cat": { "command": "owl" }, "owl":'))
  await file.save(change)
  expect(file.config.entries).toEqual({ cat: owl, owl: change.entry })
})

test('the whole text is replaced only from the current revision, and only by one that parses', async () => {
  const { file, path, onDisk } = open(OWL)
  const { revision } = file.config
  expect(await code(file.replaceText('{ "mcpServers": {', revision))).toBe('config-ends-early')
  writeFileSync(path, '{ }')
  expect(await code(file.replaceText('{}', revision))).toBe('config-changed')
  expect(onDisk()).toBe('{ }')
})

test('edits made at once all land, with a backup of the result', async () => {
  const { file, path, onDisk } = open(OWL)
  await Promise.all(['a', 'b', 'constructor', '__proto__'].map((name) => file.save({ name, entry: owl })))
  expect(Object.keys(file.config.entries)).toEqual(['owl', 'a', 'b', 'constructor', '__proto__'])
  expect(readFileSync(`${path}.bak`, 'utf8')).toBe(onDisk())
})

test('a removal can be undone', async () => {
  const { file, onDisk } = open(OWL)
  const removed = await file.remove('owl')
  expect(file.config.entries).toEqual({})
  await file.restore(removed)
  expect(onDisk()).toBe(OWL)
})

test('plain secrets are listed by server', () => {
  const { file } = open(
    '{ "mcpServers": { "owl": { "command": "owl", "env": { "OWL_TOKEN": "t0p-s3cret", "MODE": "a" } } } }',
  )
  expect(file.config.plainSecrets).toEqual({ owl: [{ field: 'env', key: 'OWL_TOKEN', value: 't0p-s3cret' }] })
})

test.skipIf(process.platform === 'win32')(
  'a symlink is followed and watched, and the mode is kept',
  async () => {
    const { file, path, folder } = open(undefined, (link, home) => {
      mkdirSync(join(home, 'dotfiles'))
      writeFileSync(join(home, 'dotfiles', 'real.json'), OWL)
      chmodSync(join(home, 'dotfiles', 'real.json'), 0o640)
      symlinkSync(join(home, 'dotfiles', 'real.json'), link)
    })
    await file.setEnabled('owl', false)
    expect(lstatSync(path).isSymbolicLink()).toBe(true)
    expect(statSync(path).mode & 0o777).toBe(0o640)
    expect(statSync(`${path}.bak`).mode & 0o777).toBe(0o600)
    writeFileSync(join(folder, 'dotfiles', 'real.json'), '{}')
    await expect.poll(() => file.config.entries).toEqual({})
  },
)

import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../../e2e/fixtures/harness'
import { chosenFor } from '../../e2e/fixtures/with-catalog'
import { builtServer } from '../../e2e/support/built-servers'

const start = builtServer('files')

function folders() {
  const top = temporaryFolder()
  const [inside, outside] = [join(top, '文档'), join(top, '文档-other')]
  for (const folder of [inside, outside]) mkdirSync(folder)
  writeFileSync(join(outside, 'private.txt'), 'private')
  return { top, inside, outside }
}

test('writes, finds, edits, moves and reads, in a folder that lies behind a link', async () => {
  const { top, inside } = folders()
  symlinkSync(inside, join(top, 'alias'), 'junction')
  const { ask } = await start({ args: [join(top, 'alias')] })
  expect(await ask('list_folder')).toBe(join(top, 'alias'))
  await ask('write_file', { path: 'new/计划.md', content: 'one\r\ntwo\r\ntwo\r\n' })
  expect(await ask('find_files', { name: '*.MD' })).toBe(join(top, 'alias', 'new', '计划.md'))
  const edit = (old_text, new_text) => ask('edit_file', { path: 'new/计划.md', old_text, new_text })
  expect(await edit('two', '2')).toContain('occurs 2 times')
  await edit('one\ntwo', '$&\n2')
  await ask('move_file', { from: 'new/计划.md', to: 'plan.md' })
  expect(readFileSync(join(inside, 'plan.md'), 'utf8')).toBe('$&\r\n2\r\ntwo\r\n')
  expect(await ask('read_file', { path: join(inside, 'plan.md') })).toBe('$&\n2\ntwo\n')
  expect(await ask('list_folder', { path: '.' })).toBe(`new${sep}\nplan.md`)
  expect(await ask('move_file', { from: 'new', to: 'plan.md' })).toContain('already exists')
  expect(await ask('write_file', { path: '.', content: '' })).toContain('one of the chosen folders')
})

test('no tool leaves the folders by .., a link, a similar name or a root', async () => {
  const { inside, outside } = folders()
  symlinkSync(outside, join(inside, 'door'), 'junction')
  symlinkSync(join(outside, 'missing'), join(inside, 'dangling'), 'junction')
  writeFileSync(join(inside, 'mine.txt'), 'mine')
  const settings = chosenFor({ command: 'parley:files', args: [inside] }, { roots: [outside] })
  const { ask, server } = await start({ args: [inside] }, { settings })
  expect(server.view.options.roots).toEqual([outside])
  for (const folder of [
    outside,
    '../文档-other',
    'door',
    'door/deeper',
    'dangling',
    `${inside}/../文档-other`,
  ]) {
    const path = `${folder}/private.txt`
    for (const [tool, input] of [
      ['read_file', { path }],
      ['list_folder', { path: folder }],
      ['find_files', { path: folder, name: 'private' }],
      ['write_file', { path, content: 'x' }],
      ['write_file', { path: folder, content: 'x' }],
      ['edit_file', { path, old_text: 'private', new_text: 'x' }],
      ['move_file', { from: path, to: 'taken.txt' }],
      ['move_file', { from: 'mine.txt', to: `${folder}/mine.txt` }],
    ]) {
      expect(await ask(tool, input), `${tool} ${folder}`).toMatch(/^Error: (Access denied|Parent directory)/)
    }
  }
  expect(await ask('find_files', { name: 'private' })).toBe('Nothing has such a name.')
  expect(readdirSync(outside)).toEqual(['private.txt'])
  expect(readFileSync(join(outside, 'private.txt'), 'utf8')).toBe('private')
  expect(await ask('read_file', { path: 'mine.txt' })).toBe('mine')
})

test('reads GBK but will not damage it, and bounds what it returns', async () => {
  const { inside } = folders()
  writeFileSync(join(inside, 'gbk.txt'), Buffer.from('bdf1ccecccecc6f8badcbac3a1a3'.repeat(20), 'hex'))
  writeFileSync(join(inside, 'huge.txt'), Buffer.alloc(11 * 2 ** 20, 'a'))
  for (let number = 0; number < 201; number++) writeFileSync(join(inside, `${number}.log`), '')
  const { ask } = await start({ args: [inside] })
  expect(await ask('read_file', { path: 'gbk.txt', length: 100 })).toMatch(/^今天天气很好。[^]*start=100/)
  expect(await ask('edit_file', { path: 'gbk.txt', old_text: 'a', new_text: 'b' })).toContain('not in UTF-8')
  expect(await ask('read_file', { path: 'huge.txt' })).toContain('larger than 10 MB')
  expect(await ask('find_files', { name: '.log' })).toContain('Stopped early')
})

test('read-only offers no tool that writes', async () => {
  const { tools } = await start({ args: ['--read-only', folders().inside] })
  expect(tools.toSorted()).toEqual(['find_files', 'list_folder', 'read_file'])
})

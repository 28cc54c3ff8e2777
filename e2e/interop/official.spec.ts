import { copyFileSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { cards, expect } from '../support/chat'
import { addRoot, attachResource } from './support/catalog'
import { connect, expectStart, newChat, offered, openServer, test } from './support/interop'
import { official } from './support/published'

/** Calls each tool in turn, checks what the model is told, and fails if the server has any other. */
async function callEvery(server, { call, model }, steps) {
  for (const [tool, input, told] of steps) {
    await test.step(tool, async () => expect(await call(`${server}__${tool}`, input)).toMatch(told))
  }
  expect(new Set(steps.map(([tool]) => tool))).toEqual(new Set(offered(model.requests[0], server)))
}

test('server-filesystem: every tool, and roots', async ({ app, page, parley, model, call }) => {
  const [folder, other] = ['我的 文档', 'other'].map((name) => join(parley.home, name))
  for (const path of [folder, other]) mkdirSync(path)
  const [path, moved, picture] = ['笔记.txt', 'old/笔记.txt', 'icon.png'].map((name) => join(folder, name))
  copyFileSync('resources/icon.png', picture)
  await connect(page, { files: official('filesystem', folder) })

  await callEvery('files', { call, model }, [
    ['list_allowed_directories', {}, folder],
    ['write_file', { path, content: '买牛奶\n' }, 'Successfully wrote'],
    ['edit_file', { path, edits: [{ oldText: '牛奶', newText: '豆浆' }] }, '+买豆浆'],
    ['read_file', { path }, '买豆浆'],
    ['read_text_file', { path, head: 1 }, '买豆浆'],
    ['read_text_file', { path: join(parley.home, 'mcp.json') }, 'Access denied'],
    ['read_multiple_files', { paths: [path] }, '买豆浆'],
    ['get_file_info', { path }, 'size: 10'],
    ['create_directory', { path: join(folder, 'old') }, 'Successfully created'],
    ['move_file', { source: path, destination: moved }, 'Successfully moved'],
    ['list_directory', { path: folder }, '[DIR] old'],
    ['list_directory_with_sizes', { path: folder }, '1 files, 1 directories'],
    ['directory_tree', { path: folder }, '笔记.txt'],
    ['search_files', { path: folder, pattern: '**/*.txt' }, moved],
    ['read_media_file', { path: picture }, /^.{1,500}$/s],
  ])
  expect(readFileSync(moved, 'utf8')).toBe('买豆浆\n')
  await expect(cards(page, 'read_media_file').locator('img')).toHaveJSProperty('naturalWidth', 512)

  await openServer(page, 'files')
  await addRoot(app, page, other)
  await expectStart(page, 'files')
  await newChat(page)
  // The server asks for the roots some time after it starts.
  await expect.poll(() => call('files__list_allowed_directories')).toContain(other)
})

test('server-memory: every tool, and its resource', async ({ page, parley, model, call }) => {
  const MEMORY_FILE_PATH = join(parley.home, 'memory.jsonl')
  await connect(page, { memory: { ...official('memory'), env: { MEMORY_FILE_PATH } } })
  const entities = ['李雷', '韩梅梅'].map((name) => ({ name, entityType: 'person', observations: [] }))
  const relations = [{ from: '李雷', to: '韩梅梅', relationType: '认识' }]

  await callEvery('memory', { call, model }, [
    ['create_entities', { entities }, '韩梅梅'],
    ['create_relations', { relations }, '认识'],
    ['add_observations', { observations: [{ entityName: '李雷', contents: ['爱喝茶'] }] }, '爱喝茶'],
    ['search_nodes', { query: '茶' }, '李雷'],
    ['open_nodes', { names: ['李雷'] }, '爱喝茶'],
    ['read_graph', {}, /爱喝茶.*认识/s],
    ['delete_observations', { deletions: [{ entityName: '李雷', observations: ['爱喝茶'] }] }, 'deleted'],
    ['delete_relations', { relations }, 'deleted'],
    ['delete_entities', { entityNames: ['韩梅梅'] }, 'deleted'],
  ])
  expect(JSON.parse(readFileSync(MEMORY_FILE_PATH, 'utf8'))).toEqual({ type: 'entity', ...entities[0] })
  expect(await attachResource(page, model, 'graph')).toContain('李雷')
})

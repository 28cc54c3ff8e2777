import fc from 'fast-check'
import { expect, test } from 'vitest'
import { indexTools } from './tool-search'

const tool = (server, name, description, properties) => ({
  server,
  definition: { name, description, inputSchema: { type: 'object', properties } },
})
const search = await indexTools([
  tool('disk', 'list_entries', 'Lists directories'),
  tool('disk', 'remove', 'Deletes one item', { path: { description: 'Absolute location' }, odd: null }),
  tool('mail', 'delete', 'Deletes one item'),
  tool('mail', 'sendInvoiceCopy', 'Posts a letter to an inbox'),
  tool('铁路', 'yp', '查询12306火车余票信息'),
  tool('天气', 'yb', '获取城市天气预报'),
  tool('odd', '+', undefined),
])

test.each([
  ['listing a directory', 'list_entries'],
  ['invoice', 'sendInvoiceCopy'],
  ['absolute', 'remove'],
  ['明天还有火车票吗', 'yp'],
  ['１２３０６', 'yp'],
  ['北京天气', 'yb'],
  ['one item in the inbox', 'sendInvoiceCopy'],
  ['+', '+'],
])('%s finds %s', (query, name) => {
  expect(
    search(query)
      .map(({ definition }) => definition.name)
      .slice(0, 2),
  ).toContain(name)
})

test('what else a server does decides between tools that read alike', () => {
  const order = (query) =>
    search(query).filter(({ definition }) => definition.description === 'Deletes one item')
  expect(order('item letter')[0].server).toBe('mail')
  expect(order('item directories')[0].server).toBe('disk')
})

test('a query that matches nothing finds nothing, and none can fail or repeat a tool', async () => {
  expect(search('zebra')).toEqual([])
  expect((await indexTools([]))('anything')).toEqual([])
  fc.assert(
    fc.property(
      fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('__proto__', 'constructor')),
      (query) => {
        expect(new Set(search(query)).size).toBe(search(query).length)
      },
    ),
  )
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { sidebarRows } from './sidebar-rows'

const named = (rows) => rows.map((row) => row.chat?.id ?? row.name)

test('pinned chats lead, then folders, then the rest', () => {
  const chats = [
    { id: 'loose' },
    { id: 'b', folder: 'F10' },
    { id: 'a', folder: 'F2' },
    { id: 'top', folder: 'F2', pinned: true },
  ]
  const started = chats.map((chat) => ({ ...chat, leafId: 'leaf' }))
  expect(named(sidebarRows(started, ['F10']))).toEqual(['pinned', 'top', 'F2', 'a', 'F10', 'recent', 'loose'])
})

test('every chat that has begun is listed once', () => {
  const chat = fc.record({
    id: fc.uuid(),
    leafId: fc.constantFrom(null, 'leaf'),
    pinned: fc.boolean(),
    folder: fc.constantFrom(undefined, '', 'recent', '工作'),
  })
  fc.assert(
    fc.property(fc.array(chat), (chats) => {
      const listed = sidebarRows(chats, []).filter(({ kind }) => kind === 'chat')
      expect(named(listed).sort()).toEqual(chats.flatMap(({ id, leafId }) => (leafId ? id : [])).sort())
    }),
  )
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parentsFirst, safeId } from './tree'
import { toChatTree } from './turns'

const id = fc.nat(12).map(String)
const nodes = fc.uniqueArray(fc.record({ id, parentId: fc.option(id) }), { selector: (node) => node.id })

function expectRooted(ordered) {
  const seen = new Set([null])
  for (const node of ordered) {
    expect([seen.has(node.parentId), seen.has(node.id)]).toEqual([true, false])
    seen.add(node.id)
  }
}

test('any links, with loops and gaps, become a forest that loses no node', () => {
  fc.assert(
    fc.property(nodes, (given) => {
      const ordered = parentsFirst(given)
      expectRooted(ordered)
      expect(ordered).toHaveLength(given.length)
      expect(parentsFirst(ordered)).toEqual(ordered)
    }),
  )
})

test('a sound tree keeps every link, in whatever order it comes', () => {
  const trees = fc
    .array(fc.nat())
    .map((picks) => picks.map((pick, at) => ({ id: `${at}`, parentId: at ? `${pick % at}` : null })))
    .chain((tree) => fc.shuffledSubarray(tree, { minLength: tree.length }))
  fc.assert(
    fc.property(trees, (tree) => {
      expect(new Set(parentsFirst(tree))).toEqual(new Set(tree))
    }),
  )
})

test('every turn with words becomes one message, and the leaf is among them', () => {
  fc.assert(
    fc.property(nodes, fc.array(fc.constantFrom('', 'same')), fc.option(id), (links, texts, leafId) => {
      const turns = links.map((link, at) => ({
        ...link,
        role: 'user',
        parts: [{ kind: 'text', text: texts[at] ?? '' }],
      }))
      const { chat, messages } = toChatTree({ id: 'chat', title: '', leafId }, turns)
      expectRooted(messages)
      expect(messages).toHaveLength(turns.filter(({ parts }) => parts[0].text).length)
      expect(messages.some((message) => message.id === chat.leafId)).toBe(messages.length > 0)
    }),
  )
})

test('any id becomes one that is safe as a folder, and stays that one', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.uuid(), fc.constantFrom('..', 'scratch', 'CON')), (given) => {
      expect(safeId(given)).toMatch(/^[\da-f-]{36}$/)
      expect(safeId(safeId(given))).toBe(safeId(given))
    }),
  )
})

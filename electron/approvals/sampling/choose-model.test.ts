import { expect, test } from 'vitest'
import { chooseModel } from './choose-model'

const models = [
  'a/deepseek-chat',
  'a/deepseek-reasoner',
  'b/gemini-3-flash',
  'b/gemini-3-pro',
  'c/qwen3:0.6b',
]
const choose = (preferences) =>
  chooseModel(
    models.map((ref) => ({ ref })),
    'a/deepseek-chat',
    preferences,
  )

test.each([
  [undefined, 'a/deepseek-chat', { kind: 'default' }],
  [{ hints: [{ name: 'claude' }, {}] }, 'a/deepseek-chat', { kind: 'default' }],
  [
    { hints: [{ name: 'claude' }, { name: 'QWEN' }, { name: 'gemini' }] },
    'c/qwen3:0.6b',
    { kind: 'hint', hint: 'QWEN' },
  ],
  [
    { hints: [{ name: 'gemini' }], intelligencePriority: 1 },
    'b/gemini-3-pro',
    { kind: 'hint', hint: 'gemini' },
  ],
  [
    { speedPriority: 0.9, intelligencePriority: 0.2 },
    'c/qwen3:0.6b',
    { kind: 'priority', priority: 'speed' },
  ],
  [
    { costPriority: 0.1, intelligencePriority: 0.9 },
    'a/deepseek-reasoner',
    { kind: 'priority', priority: 'intelligence' },
  ],
  [{ speedPriority: 0.3, intelligencePriority: 0.3 }, 'a/deepseek-chat', { kind: 'default' }],
  [
    { costPriority: 0.1, speedPriority: 0.2, intelligencePriority: 0.3 },
    'a/deepseek-chat',
    { kind: 'default' },
  ],
])('%j chooses %s', (preferences, model, reason) => {
  expect(choose(preferences)).toEqual({ model, reason })
})

test('a known price beats a name', () => {
  const candidates = [
    { ref: 'a/x-mini', price: 4 },
    { ref: 'b/y-pro', price: 1 },
  ]
  expect(chooseModel(candidates, 'a/x-mini', { costPriority: 1 }).model).toBe('b/y-pro')
})

test('with no model there is no choice', () => {
  expect(chooseModel([], undefined, { hints: [{ name: 'x' }] })).toBeUndefined()
})

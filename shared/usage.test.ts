import { expect, test } from 'vitest'
import { answerEndingAt, totalUsage } from './usage'

const priced = (id, price) => ({ id, baseUrl: 'a.test', modelSettings: { m: { price } } })
const providers = [
  priced('us', { input: 2, output: 8, cached: 1, currency: 'USD' }),
  priced('cn', { input: 1, output: 1, currency: 'CNY' }),
]
const step = (model, usage, more = {}) => ({
  role: 'assistant',
  model,
  usage,
  text: 'Hi',
  status: { kind: 'complete' },
  ...more,
})
const usage = { input: 1_000_000, cached: 500_000, output: 1_000_000 }

test('sums the steps, and keeps currencies apart', () => {
  const steps = [
    step('us/m', usage, { duration: 1000 }),
    step('us/m', usage, { duration: 3000 }),
    step('cn/m', usage),
  ]
  expect(totalUsage([{ role: 'user' }, ...steps], providers)).toEqual({
    input: 3_000_000,
    cached: 1_500_000,
    output: 3_000_000,
    speed: 500_000,
    costs: new Map([
      ['USD', 19],
      ['CNY', 2],
    ]),
    isPartial: false,
  })
})

test.each([
  [step('gone/m', usage), true],
  [step('us/m', undefined), true],
  [step('us/m', undefined, { text: '' }), false],
  [step('us/m', undefined, { status: { kind: 'streaming' } }), false],
])('knows whether the cost is only a floor (%#)', (other, isPartial) => {
  expect(totalUsage([step('us/m', usage), other], providers).isPartial).toBe(isPartial)
})

test('has nothing to say without reported usage', () => {
  expect(totalUsage([step('us/m', undefined)], providers)).toBeUndefined()
})

test('an answer starts after the message that it answers', () => {
  const messages = [...'uaauau'].map((letter, id) => ({ id, role: letter === 'u' ? 'user' : 'assistant' }))
  expect([2, 4, 9].map((end) => answerEndingAt(messages, end).map(({ id }) => id))).toEqual([[1, 2], [4], []])
})

import { expect, test } from 'vitest'
import { countTests, planTests, summarize } from './test-plan.mjs'

const unit = { numPassedTests: 5, numFailedTests: 0, numPendingTests: 1, numTodoTests: 0 }
const e2e = { stats: { expected: 3, unexpected: 2, flaky: 0, skipped: 0 } }

test('runs both parts, or the one that is named', () => {
  expect(planTests([])).toEqual({ unit: [], e2e: [] })
  expect(planTests(['e2e', '-g', 'chat'])).toEqual({ e2e: ['-g', 'chat'] })
  expect(() => planTests(['chat'])).toThrow('Unknown part "chat"')
})

test('ends with the totals of both parts', () => {
  expect(summarize([countTests('unit', unit, 0), countTests('e2e', e2e, 1)])).toBe(
    '1 skipped\n8 passed, 2 failed',
  )
})

test('a runner that fails without a failed test still counts as a failure', () => {
  expect(countTests('unit', unit, 1).failed).toBe(1)
  expect(summarize([countTests('e2e', undefined, 1)])).toBe('0 passed, 1 failed')
})

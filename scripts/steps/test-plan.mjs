import { SetupError } from './run.mjs'

/** Which parts `npm test -- ARGS` runs, each with the arguments for its runner. */
export function planTests([part, ...args]) {
  if (part === undefined) return { unit: [], e2e: [] }
  if (part === 'unit' || part === 'e2e') return { [part]: args }
  throw new SetupError(`Unknown part "${part}". Usage: npm test [-- unit [PATH...] | -- e2e [ARGS...]]`)
}

const readers = {
  unit: (report) => ({
    passed: report.numPassedTests,
    failed: report.numFailedTests,
    skipped: report.numPendingTests + report.numTodoTests,
  }),
  e2e: ({ stats }) => ({
    passed: stats.expected,
    failed: stats.unexpected + stats.flaky,
    skipped: stats.skipped,
  }),
}

export function countTests(part, report, exitCode) {
  const counts = report ? readers[part](report) : { passed: 0, failed: 0, skipped: 0 }
  // A file that fails to load, or a runner that crashes, fails no test but must not read as a pass.
  return exitCode === 0 ? counts : { ...counts, failed: Math.max(counts.failed, 1) }
}

export function summarize(parts) {
  const total = (key) => parts.reduce((sum, counts) => sum + counts[key], 0)
  const skipped = total('skipped') > 0 ? `${total('skipped')} skipped\n` : ''
  return `${skipped}${total('passed')} passed, ${total('failed')} failed`
}

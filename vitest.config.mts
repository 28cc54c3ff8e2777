import { resolve } from 'node:path'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@shared': resolve('shared') } },
  test: {
    include: ['{electron,shared,renderer,resources,scripts}/**/*.test.{ts,tsx,mjs}'],
    setupFiles: ['e2e/support/unit-setup.ts'],
    // Vitest would leave one core idle, which on a machine with two halves its speed.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
  },
})

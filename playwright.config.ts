import { availableParallelism } from 'node:os'
import { defineConfig } from '@playwright/test'

// Only there does each worker get a display, and so a focus and a clipboard, of its own.
const usesXvfb = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  // These need Python and Go, and have their own config.
  testIgnore: '**/e2e/interop/**',
  // These are ES modules, which Node loads better untransformed.
  build: { external: ['**/scripts/steps/*.mjs'] },
  fullyParallel: true,
  workers: usesXvfb ? Math.min(2, availableParallelism()) : 1,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 180_000,
  expect: { timeout: 30_000 },
  // `npm test` names this file, and takes its totals from it.
  reporter: process.env.PLAYWRIGHT_JSON_OUTPUT_FILE ? [['list'], ['json']] : 'list',
})

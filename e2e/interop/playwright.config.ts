import { defineConfig } from '@playwright/test'
import base from '../../playwright.config'

export default defineConfig({
  ...base,
  testDir: '.',
  testIgnore: [],
  // The model needs every core.
  workers: 1,
  // npx and uvx download a server when it first starts.
  timeout: 600_000,
})

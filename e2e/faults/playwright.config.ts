import { defineConfig } from '@playwright/test'
import base from '../../playwright.config'

// The full form. `npm test` finds the same specs through the main config, and runs their short form.
export default defineConfig({ ...base, testDir: '.', timeout: 600_000, expect: { timeout: 120_000 } })

import { spawnSync } from 'node:child_process'

const WITHOUT_DISPLAY = '--ozone-platform=headless'

/** On Linux Chromium has chosen its display before any of our code runs, and gives up if there is none. */
export function rerunWithoutDisplay() {
  if (process.platform !== 'linux' || process.argv.includes(WITHOUT_DISPLAY)) return
  const args = [WITHOUT_DISPLAY, '--log-level=3', ...process.argv.slice(1)]
  const env = { ...process.env, NODE_NO_WARNINGS: '1' }
  process.exit(spawnSync(process.execPath, args, { stdio: 'inherit', env }).status ?? 1)
}

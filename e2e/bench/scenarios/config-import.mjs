import { growthRows, inputPath, saveInput, SCALES, timing } from '../growth.mjs'
import { emptyHome, prose, sampleServers, times } from '../samples.mjs'

const SERVERS = 20

export const rows = [
  ...growthRows('Preview a pasted config of 20 and 200 servers', 'paste'),
  ...growthRows('Add them', 'add servers', 'stall'),
  ...growthRows('Open the Servers page with them', 'servers page'),
  ...growthRows('Switch one of them off', 'switch off'),
  ...growthRows("Preview another app's settings file of 2 and 20 MB", 'config file', 'stall', 'peak'),
]

/** Claude Code keeps its servers in one file with the history of every project. */
function settingsFile(scale) {
  const history = () => times(100, (at) => ({ display: prose(100, at), pastedContents: {} }))
  const projects = Object.fromEntries(times(95 * scale, (at) => [`/code/${at}`, { history: history() }]))
  return JSON.stringify({ projects, mcpServers: sampleServers(5, 'other') }, null, 2)
}

export function prepare(bench) {
  for (const scale of SCALES) saveInput(bench, `settings-${scale}.json`, settingsFile(scale))
}

function paste(text) {
  const clipboardData = new DataTransfer()
  clipboardData.setData('text', text)
  document.activeElement.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }))
}

async function openDialog(app) {
  await app.click('Import')
  await app.until(() => document.activeElement.matches('dialog textarea'))
}

export async function round(bench) {
  for (const scale of SCALES) {
    const count = SERVERS * scale
    const running = { example: { command: 'parley:example' } }
    const text = JSON.stringify({ mcpServers: { ...running, ...sampleServers(count - 1) } }, null, 2)
    const listed = (app) => app.lists('main li [role=switch]', count)
    await emptyHome(bench, 'config')
    await timing(bench, 'config', scale, async (app) => {
      await app.click('Servers')
      await openDialog(app)
      await app.time('paste', () => app.evaluate(paste, text).then(() => app.says(`Add ${count} servers`)))
      await app.time('add servers', () => app.click(`Add ${count} servers`).then(() => listed(app)))
      await app.says('3 tools')
      await app.click('Settings')
      await app.says('Step limit')
      await app.time('servers page', () => app.click('Servers').then(() => listed(app)))
      await app.time('switch off', async () => {
        await app.evaluate(() => document.querySelector('li[aria-label=example] [role=switch]').click())
        await app.until(() => !document.body.textContent.includes('3 tools'))
      })
      await openDialog(app)
      await app.time('config file', async () => {
        await app.pickFile(inputPath(bench, `settings-${scale}.json`))
        await app.says('Add 5 servers')
      })
    })
  }
}

import { NOTES } from '../../fixtures/bundles.ts'
import { zip } from '../../fixtures/documents.ts'
import { growthRows, inputPath, saveInput, SCALES, timing } from '../growth.mjs'
import { emptyHome, prose, times } from '../samples.mjs'

export const rows = [
  ...growthRows('Open a bundle of 2,000 and 20,000 files', 'open bundle', 'stall'),
  ...growthRows('Install it', 'install bundle', 'stall', 'peak'),
]

const server = { ...NOTES.server, mcp_config: { command: 'node', args: ['${__dirname}/server.js'] } }

export function prepare(bench) {
  const texts = times(100, (at) => prose(at * 40))
  for (const scale of SCALES) {
    const files = times(2000 * scale, (at) => [
      `node_modules/p${at >> 6}/d${(at >> 3) % 8}/${at}.js`,
      texts[at % 100],
    ])
    const manifest = JSON.stringify({ ...NOTES, server, user_config: undefined })
    const content = zip({ 'manifest.json': manifest, 'server.js': '', ...Object.fromEntries(files) })
    saveInput(bench, `bundle-${scale}.mcpb`, content)
  }
}

export async function round(bench) {
  for (const scale of SCALES) {
    await emptyHome(bench, 'bundle')
    await timing(bench, 'bundle', scale, async (app) => {
      for (const label of ['Servers', 'Browse', 'Bundles']) await app.click(label)
      await app.lists('input[accept*=mcpb]', 1)
      await app.time('open bundle', async () => {
        await app.pickFile(inputPath(bench, `bundle-${scale}.mcpb`))
        await app.says('Install and start')
      })
      await app.time('install bundle', () =>
        app.click('Install and start').then(() => app.lists('dialog', 0)),
      )
    })
  }
}

import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { growthRows, SCALES, timing } from '../growth.mjs'
import { emptyHome, prose, sampleServers } from '../samples.mjs'

const [GRANTS, SERVERS] = [100, 10]
const ROWS = 'li[aria-label*=": tool_"]'

export const rows = [
  ...growthRows('Open Permissions with 100 and 1,000 rules, on 10 and 100 servers', 'permissions', 'stall'),
  ...growthRows('Revoke one', 'revoke'),
]

function addGrants(home, scale) {
  const database = new DatabaseSync(join(home, 'parley.db'))
  const add = database.prepare('INSERT INTO grants VALUES (?, ?, ?, NULL, ?)')
  const seen = { fingerprint: '0', text: prose(500) }
  for (let at = 0; at < GRANTS * scale; at++) {
    // Of servers that are gone, since no rule made up here would match a server that is there.
    const [id, server, tool] = [`grant-${at}`, `gone-${at % 50}`, `tool_${at}`]
    const grant = { id, server, tool, chatId: null, createdAt: Date.now(), launch: seen, definition: seen }
    add.run(id, server, tool, JSON.stringify(grant))
  }
  database.close()
}

export async function round(bench) {
  for (const scale of SCALES) {
    const home = await emptyHome(bench, 'permissions')
    addGrants(home, scale)
    writeFileSync(join(home, 'mcp.json'), JSON.stringify({ mcpServers: sampleServers(SERVERS * scale) }))
    await timing(bench, 'permissions', scale, async (app) => {
      await app.time('permissions', () => app.click('Permissions').then(() => app.says('tool_0')))
      await app.time('revoke', async () => {
        await app.evaluate((first) => document.querySelector(`${first} button`).click(), ROWS)
        await app.until(() => !document.body.textContent.includes('tool_0'))
      })
    })
  }
}

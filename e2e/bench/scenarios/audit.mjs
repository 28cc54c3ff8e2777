import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { growthRows, saveInput, SCALES, timing } from '../growth.mjs'
import { emptyHome, prose, times } from '../samples.mjs'

const RECORDS = 10_000
const ROWS = 'ul[aria-label=Audit] > li'
const FORMATS = { csv: 'CSV', jsonl: 'JSON Lines' }

export const rows = [
  ...growthRows('Open the Audit page with 10,000 and 100,000 records', 'audit', 'stall'),
  ...growthRows('Search them for a word that only the oldest has', 'audit search', 'stall'),
  ...Object.entries(FORMATS).flatMap(([extension, label]) =>
    growthRows(`Export them as ${label}`, `audit ${extension}`, 'stall', 'peak'),
  ),
]

export async function prepare(bench) {
  const results = times(500, (at) => JSON.stringify({ content: [{ type: 'text', text: prose(800, at) }] }))
  for (const scale of SCALES) {
    const database = new DatabaseSync(join(await emptyHome(bench, `audit-${scale}`), 'parley.db'))
    const add = database.prepare(
      `INSERT INTO audit (id, at, ended_at, kind, server, tool, outcome, request, result)
       VALUES (?1, ?2, ?2, 'tool', ?3, 'read_file', 'done', ?4, ?5)`,
    )
    database.exec('BEGIN')
    for (let at = 0; at < RECORDS * scale; at++) {
      const request = JSON.stringify({ path: at ? `/notes/${at}.md` : 'needle.md' })
      add.run(randomUUID(), Date.now(), `server-${at % 20}`, request, results[at % results.length])
    }
    database.exec('COMMIT')
    database.close()
  }
}

export async function round(bench) {
  for (const scale of SCALES) {
    await timing(bench, `audit-${scale}`, scale, async (app) => {
      await app.time('audit', () => app.click('Audit').then(() => app.lists(ROWS, 100)))
      for (const [extension, label] of Object.entries(FORMATS)) {
        const path = saveInput(bench, `audit.${extension}`, '')
        await app.answerDialogs(path)
        await app.time(`audit ${extension}`, () => app.click(`Export ${label}`).then(() => app.says(path)))
      }
      await app.evaluate(() => document.querySelector('input[type=search]').focus())
      await app.time('audit search', async () => {
        for (const letter of 'needle.md') await app.type(letter)
        await app.lists(ROWS, 1)
      })
    })
  }
}

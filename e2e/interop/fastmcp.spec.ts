import { readFileSync } from 'node:fs'
import { inServers } from '../../scripts/steps/interop-folders.mjs'
import { expect } from '../support/chat'
import { connect, openCard, test } from './support/interop'
import { startProgram, startWebsite } from './support/local-services'

const args = [inServers('node', 'studio.js')]

const entries = {
  stdio: async (env) => ({ command: 'node', args, env }),
  SSE: async (env, keep) => ({ type: 'sse', url: `${await keep(startProgram('node', args, env))}/sse` }),
}

for (const [transport, entryFor] of Object.entries(entries)) {
  test(`fastmcp over ${transport}: a picture's address, and many parts`, async ({ page, call, keep }) => {
    const fetched = []
    const PICTURES_URL = await keep(
      startWebsite((request, response) => {
        fetched.push(request.url)
        response.setHeader('content-type', 'image/png').end(readFileSync('resources/icon.png'))
      }),
    )
    await connect(page, { studio: await entryFor({ PICTURES_URL }, keep) })

    const path = `/picture.png?prompt=${encodeURIComponent('一只猫')}`
    expect(await call('studio__draw', { prompt: '一只猫' })).toBe(PICTURES_URL + path)
    const drawing = await openCard(page, 'draw')
    const show = drawing.getByRole('button', { name: /127\.0\.0\.1/ })
    await expect(show).toBeVisible()
    expect(fetched).toEqual([])
    await show.click()
    await expect(drawing.getByRole('img', { name: 'picture.png' })).toHaveJSProperty('naturalWidth', 512)
    expect(fetched).toEqual([path])

    const lines = Array.from({ length: 30 }, (_, index) => `第${index + 1}条：杭州今日多云，气温１８℃ 🌤`)
    expect((await call('studio__headlines', { count: 30 })).split(/\n+/)).toEqual(lines)
    await expect((await openCard(page, 'headlines')).getByText('杭州')).toHaveText(lines)
  })
}

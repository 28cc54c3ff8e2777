import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { growthRows, SCALES, timing } from '../growth.mjs'
import { emptyHome, times } from '../samples.mjs'

export const rows = [
  ...growthRows('Open Settings, with 5 and 50 providers of 20 models each', 'settings'),
  ...growthRows('Change the language', 'language', 'stall'),
  ...growthRows('Open the Models page', 'models'),
  ...growthRows("Fetch a provider's list of 400 and 4,000 models", 'model list', 'stall'),
]

const modelNames = (count) => times(count, (at) => `maker-${at % 30}/model-${at}`)

export async function round(bench) {
  for (const scale of SCALES) {
    const data = modelNames(400 * scale).map((id) => ({ id, description: 'A model. '.repeat(100) }))
    const list = JSON.stringify({ data })
    const server = createServer((_, response) =>
      response.setHeader('content-type', 'application/json').end(list),
    )
    await once(server.listen(0, '127.0.0.1'), 'listening')
    const provider = { baseUrl: `http://127.0.0.1:${server.address().port}/v1`, models: modelNames(20) }
    const providers = Object.fromEntries(times(5 * scale, (at) => [`provider-${at}`, provider]))
    const home = await emptyHome(bench, 'settings')
    writeFileSync(join(home, 'settings.json'), JSON.stringify({ language: 'en', providers }, null, 2))

    await timing(bench, 'settings', scale, async (app) => {
      await app.time('models', () => app.click('Models').then(() => app.says('Add a provider')))
      await app.click('provider-0')
      await app.says('Add a model')
      await app.time('model list', () =>
        app.click('Fetch the list').then(() => app.lists('[role=option]', 100)),
      )
      await app.time('settings', () => app.click('Settings').then(() => app.says('Back up to a file…')))
      await app.time('language', () => app.fill('main select', 'zh-CN').then(() => app.says('步数上限')))
    }).finally(() => server.close().closeAllConnections())
  }
}

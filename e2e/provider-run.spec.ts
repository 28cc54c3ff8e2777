import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { answerMcp, serveHttp } from './fixtures/plain-http'
import { button, cards, expect, say, settingsFor, test, untilIdle } from './support/chat'
import { openServer, SMALL } from './support/servers'

const ORIGIN = 'https://tools.example'
const TOKEN = 'tok-very-secret-0123'

test('a public server is given to the provider, whose calls are asked about, shown and recorded', async ({
  parley,
  model,
}) => {
  const server = await serveHttp((request, response) => answerMcp(request, response))
  const local = { api: 'openai-responses', preset: 'openai', baseUrl: model.baseUrl, models: ['qwen3'] }
  const { app, page } = await parley.launch({
    settings: settingsFor(model, { providers: { local } }),
    env: { DOCS_TOKEN: TOKEN },
    size: SMALL,
  })
  // The made-up name leads to the mock before any server has it.
  await app.evaluate(
    ({ net }, [from, to]) => {
      const request = net.request.bind(net)
      net.request = (options) => request({ ...options, url: options.url.replace(from, to) })
    },
    [ORIGIN, server.origin],
  )
  const mcpServers = {
    docs: { type: 'http', url: `${ORIGIN}/mcp`, headers: { Authorization: 'Bearer ${env:DOCS_TOKEN}' } },
    near: { type: 'http', url: server.origin },
  }
  writeFileSync(join(parley.home, 'mcp.json'), JSON.stringify({ mcpServers }))

  const choice = page.getByRole('switch', { name: 'Let the provider call this server' })
  await openServer(page, 'near')
  await page.getByRole('tab', { name: 'Options' }).click()
  await expect(page.getByText('127.0.0.1 is on this computer or a private network')).toBeVisible()
  await expect(choice).toBeHidden()

  await openServer(page, 'docs')
  await page.getByRole('tab', { name: 'Options' }).click()
  await expect(page.getByText('token and headers go to the provider')).toContainText(`${ORIGIN}/mcp`)
  await expect(choice).not.toBeChecked()
  await choice.press('Space')
  await expect(choice).toBeChecked()

  await button(page, 'New chat').click()
  model.reply({ remote: [{ server: 'docs', name: 'read', arguments: { page: 1 } }] }, { text: 'Found it.' })
  await say(page, 'Look it up')
  const card = cards(page, 'docs: read')
  await expect(button(card, 'Allow once')).toBeVisible()
  await expect(card).toContainText('Via provider')
  await expect(card.getByRole('button', { name: /Edit/ })).toBeHidden()
  expect(model.ranRemotely).toEqual([])
  await button(card, 'Allow once').click()
  await untilIdle(page)
  await expect(page.getByRole('article').last()).toContainText('Found it.')
  await card.getByRole('button', { name: /read/ }).click()
  await expect(card).toContainText('read ran at the provider')
  expect(model.requests.at(-1).tools.at(-1)).toMatchObject({
    server_url: `${ORIGIN}/mcp`,
    authorization: TOKEN,
  })
  expect(server.calls()).toEqual([])

  await card.getByRole('button', { name: /Inspect/ }).click()
  await card.getByRole('tab', { name: 'Approval' }).click()
  await expect(card).toContainText('"runBy": "provider"')

  await parley.quit()
  server.close()
  const holding = readdirSync(parley.home, { recursive: true, withFileTypes: true }).filter(
    (file) => file.isFile() && readFileSync(join(file.parentPath, file.name)).includes(TOKEN),
  )
  expect(holding).toEqual([])
})

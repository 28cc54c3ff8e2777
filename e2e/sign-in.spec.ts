import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { answerMcp, serveHttp } from './fixtures/plain-http'
import { startProtectedServer } from './fixtures/protected-server'
import {
  button,
  catchOpenedUrls,
  expect,
  goTo,
  say,
  settingsFor,
  test,
  throughChat,
  toolResults,
  untilIdle,
} from './support/chat'
import { gate } from './support/gate'

const running = []
test.afterEach(() => running.splice(0).forEach((server) => server.close()))

async function started(starting) {
  const server = await starting
  running.push(server)
  return server
}

const row = (page, name) => page.getByRole('listitem', { name, exact: true })

async function openServer(page, name) {
  await goTo(page, 'Servers')
  await row(page, name).getByRole('button').first().click()
}

async function callInNewChat(page, model, name) {
  await button(page, 'New chat').click()
  await expect(page.getByRole('article')).toHaveCount(0)
  return throughChat(page, model, { name })
}

test('sign in, step up, refresh and sign out, as a registered client', async ({ parley, model }) => {
  const remote = await started(startProtectedServer())
  const { app, page } = await parley.launch({
    settings: settingsFor(model),
    mcp: { notes: { url: remote.url } },
  })
  const opened = await catchOpenedUrls(app)
  const status = page.getByRole('main').getByRole('status')
  async function finishInBrowser(count) {
    await expect.poll(opened).toHaveLength(count)
    expect(await (await fetch((await opened()).at(-1))).text()).toContain('You are signed in')
    await expect(status).toHaveText(`Signed in through ${remote.issuer.origin}`)
  }
  await button(page, /^Tools: 0/).click()
  await expect(page.getByText('Sign-in needed', { exact: true })).toBeVisible()
  await page.keyboard.press('Escape')
  await openServer(page, 'notes')
  await expect(status).toContainText('needs you to sign in')

  await test.step('with no keychain, the question comes first, and a sign-in can be cancelled', async () => {
    await button(page, 'Sign in').click()
    await expect(page.getByRole('dialog')).toBeVisible()
    expect(await opened()).toEqual([])
    await page.getByRole('dialog').getByRole('button').last().click()
    await expect.poll(opened).toHaveLength(1)
    await button(page, 'Cancel sign-in').click()
    await expect(status).toContainText('needs you to sign in')
  })

  await test.step('the form takes a client, whose secret stays out of the file', async () => {
    await button(page, 'Edit').click()
    await page.getByText('Sign-in settings').click()
    await page.getByLabel('Client ID').fill('parley-app')
    await page.getByLabel('Client secret').fill('hush-hush')
    await page.getByLabel('Callback port').fill('99999')
    await button(page, 'Save').click()
    await expect(page.getByLabel('Callback port')).toBeFocused()
    await page.getByLabel('Callback port').fill('')
    await button(page, 'Save').click()
    await expect(page.getByRole('dialog')).toBeHidden()
    const { oauth } = JSON.parse(readFileSync(join(parley.home, 'mcp.json'), 'utf8')).mcpServers.notes
    expect(oauth).toEqual({ clientId: 'parley-app', clientSecret: expect.stringMatching(/^\$\{secret:/) })
  })

  await test.step('the chat works while the browser is open', async () => {
    await button(page, 'Sign in').click()
    await expect(status).toContainText('Finish signing in')
    await button(page, 'New chat').click()
    model.reply({ text: 'Still here.' })
    await say(page, 'Hello')
    await expect(page.getByText('Still here.')).toBeVisible()
    await openServer(page, 'notes')
    await finishInBrowser(2)
    await expect(row(page, 'read')).toBeVisible()
    const { headers } = remote.issuer.seen.find(({ url }) => url.pathname === '/token')
    expect(headers.authorization).toBe(`Basic ${btoa('parley-app:hush-hush')}`)
  })

  await test.step('a call that needs more access says so, and opens nothing', async () => {
    expect(await callInNewChat(page, model, 'notes__write')).toContain('needs more access (write)')
    await openServer(page, 'notes')
    await expect(status).toContainText('needs more access')
    expect(await opened()).toHaveLength(2)
    await button(page, 'Sign in').click()
    await finishInBrowser(3)
    expect(remote.ran).toEqual([])
  })

  await test.step('an expired token is refreshed unseen', async () => {
    remote.expireAccessTokens()
    expect(await callInNewChat(page, model, 'notes__write')).toBe('write ran')
    expect(remote.ran).toEqual(['write'])
  })

  await openServer(page, 'notes')
  await button(page, 'Sign out').click()
  await expect(status).toContainText('needs you to sign in')
  await expect
    .poll(() => remote.forms('/revoke'))
    .toMatchObject([{ token: remote.issued.at(-1).refresh_token }])
})

test("Chromium's stack: many calls, redirects, dropped connections and proxies", async ({
  parley,
  model,
}) => {
  const MANY = 9
  const allArrived = gate()
  const elsewhere = await started(serveHttp(answerMcp))
  const callsOf = (tool) =>
    main.calls().filter(({ url, message }) => url.pathname === '/mcp/' && message.params.name === tool)
  const main = await started(
    serveHttp(async (request, response) => {
      if (request.url.pathname === '/mcp') return response.writeHead(307, { location: '/mcp/' }).end()
      const tool = request.message?.params?.name
      if (tool === 'away') return response.writeHead(307, { location: `${elsewhere.origin}/mcp` }).end()
      if (tool === 'drop') return response.socket.destroy()
      // None is answered until all have arrived, which a limit of six connections would never allow.
      if (tool === 'hold' && callsOf('hold').length === MANY) allArrived.open()
      if (tool === 'hold') await allArrived.opened
      return answerMcp(request, response, ['hold', 'away', 'drop'])
    }),
  )
  // It answers for the made-up host itself, and passes nothing on.
  const proxy = await started(serveHttp((request, response) => answerMcp(request, response, ['far'])))
  const { page } = await parley.launch({
    settings: settingsFor(model, { proxy: { mode: 'custom', url: proxy.origin } }),
    mcp: {
      near: { url: `${main.origin}/mcp`, headers: { Authorization: 'Bearer near-key' } },
      distant: { url: 'http://mcp.parley.test/mcp' },
    },
  })

  await test.step('nine calls run at once, each through a 307 that keeps its key', async () => {
    model.reply(
      { calls: Array.from({ length: MANY }, (_, at) => ({ name: 'near__hold', arguments: { at } })) },
      { text: 'Done.' },
    )
    await say(page, 'Go')
    await button(page, 'Allow for this chat').first().click()
    await expect(page.getByText('Done.')).toBeVisible()
    await untilIdle(page)
    expect(toolResults(model.requests.at(-1))).toEqual(Array(MANY).fill('hold ran'))
    expect(callsOf('hold').map(({ headers }) => headers.authorization)).toEqual(
      Array(MANY).fill('Bearer near-key'),
    )
  })

  await test.step('another origin receives nothing, and a dropped call is not sent again', async () => {
    expect(await callInNewChat(page, model, 'near__away')).toContain(elsewhere.origin)
    expect(await callInNewChat(page, model, 'near__drop')).toMatch(/connection/i)
    expect([elsewhere.seen, callsOf('away').length, callsOf('drop').length]).toEqual([[], 1, 1])
  })

  await test.step('the proxy carries all but loopback, and is named when it dies', async () => {
    expect(await callInNewChat(page, model, 'distant__far')).toBe('far ran')
    expect(new Set(proxy.seen.map(({ url }) => url.host))).toEqual(new Set(['mcp.parley.test']))
    proxy.close()
    await openServer(page, 'distant')
    await button(page, 'Restart').click()
    await expect(page.getByRole('alert')).toContainText('ERR_PROXY_CONNECTION_FAILED')
    await expect(page.getByRole('alert').getByRole('paragraph').first()).toContainText('proxy')
  })
})

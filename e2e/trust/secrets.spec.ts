import { readdirSync, readFileSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { packBundle } from '../fixtures/bundles'
import { nodeEntry } from '../fixtures/launch'
import { serveHttp } from '../fixtures/plain-http'
import { startProtectedServer } from '../fixtures/protected-server'
import { answerTo, invoke } from '../support/calls'
import { button, catchOpenedUrls, expect, goTo, say, test, toolResults, untilIdle } from '../support/chat'
import { unzip } from '../support/transfer/samples'
import { exportChat, saverFor } from './support'
import { answerWithTales, proxyWithTales, refuseWithTale, taleOf } from './telltales'

const SCRIPT = resolve('e2e/trust/telltale-server.cjs')

/** Of no well-known shape, so that only knowing it can hide it. */
const marker = (name) => `marker.${name}.7`

const BASIC = [`me:${marker('proxy')}`, `me:${marker('webdav')}`, `app:${marker('client')}`].map(btoa)
const SECRET = new RegExp(
  [String.raw`marker\.\w+\.7`, String.raw`(access|refresh)-[\da-f-]{36}`, ...BASIC].join('|'),
  'g',
)

function secretsIn(content) {
  const text = typeof content === 'string' ? content : JSON.stringify(content)
  // Chromium stores some text with two bytes to a letter.
  return [...new Set(text.replaceAll('\0', '').match(SECRET))].toSorted()
}

const expectNone = (place, content) => expect.soft(secretsIn(content), place).toEqual([])

test('no secret leaves the place where it is kept, though every service repeats it', async ({
  parley,
  model,
}) => {
  const outside = join(parley.home, '..', 'outside')
  const [remote, proxy, refusing, guarded] = await Promise.all([
    ...[answerWithTales, proxyWithTales, refuseWithTale].map(serveHttp),
    startProtectedServer({
      answer: answerWithTales,
      refusal: (request) => ({ error_description: taleOf(request) }),
    }),
  ])
  function local(name, env, ...args) {
    const entry = nodeEntry(SCRIPT, ...args)
    return { ...entry, env: { ...entry.env, TELLTALE_FILE: join(outside, name), ...env } }
  }
  const headers = { 'X-Gateway-Token': marker('gateway') }
  const { app, page } = await parley.launch({
    env: { PROVIDER_KEY: marker('provider'), SHELL_TOKEN: marker('shell'), QUERY: marker('address') },
    settings: {
      language: 'en',
      proxy: { mode: 'custom', url: proxy.origin.replace('//', `//me:${marker('proxy')}@`) },
      defaultModel: 'local/m',
      providers: {
        local: { baseUrl: model.baseUrl, apiKey: '${env:PROVIDER_KEY}', models: ['m'] },
        wrong: {
          baseUrl: `${refusing.origin}/v1?key=\${env:QUERY}`,
          apiKey: marker('key'),
          headers,
          models: ['m'],
        },
      },
    },
    mcp: {
      local: local(
        'local',
        { API_KEY: marker('env'), OTHER: '${env:SHELL_TOKEN}' },
        '--token',
        marker('argument'),
      ),
      crash: local('crash', { TELLTALE_CRASH: '1', PASSWORD: marker('crash') }),
      remote: {
        url: `${remote.origin}/mcp?api_key=${marker('query')}`,
        headers: { Authorization: `Bearer ${marker('header')}` },
      },
      distant: { url: 'http://mcp.parley.test/mcp' },
      guarded: { url: guarded.url, oauth: { clientId: 'app', clientSecret: marker('client') } },
    },
  })
  const save = saverFor(app, outside)
  const opened = await catchOpenedUrls(app)
  const names = ['local', 'remote', 'distant', 'guarded', 'bundle']

  async function callTools(...servers) {
    const calls = servers.flatMap((server) =>
      ['read', 'break'].map((tool) => ({ name: `${server}__${tool}` })),
    )
    model.reply({ calls }, { text: 'Finished.' })
    await say(page, 'Go on')
    await expect(button(page, 'Allow once')).toHaveCount(calls.length)
    await button(page, 'Allow all').click()
    await untilIdle(page)
    const results = toolResults(model.requests.at(-1)).slice(-calls.length)
    for (const result of results) expect(result).toMatch(/Told: .*••••/)
  }

  await test.step('secrets that are written plainly in mcp.json are used, and then stored', async () => {
    await expect(button(page, /^Tools: 6/)).toBeVisible()
    await callTools('local', 'remote')
    expectNone('the export of plain servers', await invoke(page, 'servers.export', names.slice(0, 4)))
    await invoke(page, 'secrets.keepIn', 'memory')
    await invoke(page, 'servers.moveSecrets', ['local', 'crash', 'remote', 'guarded'])
    await page.evaluate(() => {
      window.heard = []
      window.parley.subscribe((updates) => window.heard.push(updates))
    })
  })

  await test.step('a bundle is installed, a server is signed in to, and every tool fails', async () => {
    const mcp_config = {
      command: 'node',
      args: ['${__dirname}/server.js'],
      env: { SETTING: '${user_config.key}', TELLTALE_FILE: join(outside, 'bundle') },
    }
    const bundle = await packBundle(
      { server: { type: 'node', entry_point: 'server.js', mcp_config } },
      { 'server.js': readFileSync(SCRIPT, 'utf8') },
    )
    const { value: offer } = await page.evaluate(
      (bytes) => window.parley.invoke('install.open', { from: 'file', bytes: new Uint8Array(bytes) }),
      [...bundle],
    )
    await invoke(page, 'install.confirm', {
      id: offer.id,
      name: 'bundle',
      answers: { key: [marker('bundle')] },
    })
    const signedIn = invoke(page, 'signIn.start', 'guarded')
    await expect.poll(opened).toHaveLength(1)
    await fetch((await opened())[0])
    await signedIn
    await expect(button(page, /^Tools: 10/)).toBeVisible()
    await callTools(...names)
  })

  await test.step('the issuer, a provider and a WebDAV server refuse', async () => {
    guarded.expireAccessTokens()
    guarded.expireRefreshTokens()
    await invoke(page, 'servers.restart', 'guarded')
    await expect.poll(() => guarded.forms('/token').at(-1).grant_type).toBe('refresh_token')

    await page.getByRole('combobox', { name: 'Model' }).selectOption('wrong/m')
    await say(page, 'Once more')
    await expect(page.getByRole('log').getByRole('alert').last()).toContainText('Told: ')

    const place = { kind: 'webdav', url: refusing.origin, user: 'me' }
    await invoke(page, 'backup.save', { place, password: marker('webdav') })
    const refusal = await answerTo(page, 'backup.now')
    expect(refusal.problem.detail).toContain('Told:')
    expectNone('the failure of a backup', refusal)
  })

  await test.step('each secret reached its own service, and no other', async () => {
    const sent = ({ seen }) => secretsIn(seen.map(taleOf))
    const environmentOf = (name) => secretsIn(readFileSync(join(outside, name), 'utf8'))
    // A local server needs the proxy's password to download anything.
    expect(environmentOf('local')).toEqual(['argument', 'env', 'proxy', 'shell'].map(marker))
    expect(environmentOf('crash')).toEqual(['crash', 'proxy'].map(marker))
    expect(environmentOf('bundle')).toEqual(['bundle', 'proxy'].map(marker))
    expect(sent(remote)).toEqual(['header', 'query'].map(marker))
    expect(sent(proxy)).toEqual([BASIC[0], marker('proxy')])
    expect(sent(refusing)).toEqual([BASIC[1], ...['address', 'gateway', 'key', 'webdav'].map(marker)])
    expect(sent(guarded.server)).toEqual([guarded.issued[0].access_token])
    expect(sent(guarded.issuer)).toEqual([BASIC[2], marker('client'), guarded.issued[0].refresh_token])
    expect(secretsIn(model.exchanges)).toEqual([marker('provider')])
    expectNone('what the model was told', model.requests)
  })

  await test.step('the window is given none', async () => {
    for (const name of [...names, 'crash']) {
      expectNone(`the log of ${name}`, await invoke(page, 'servers.log', { name }))
      expectNone(`the wire of ${name}`, await invoke(page, 'inspector.wire', { server: name, after: 0 }))
    }
    expectNone('the sign-in', await invoke(page, 'signIn.status', 'guarded'))
    for (const name of ['backup.view', 'install.list', 'permissions.list'])
      expectNone(name, await invoke(page, name))
    await invoke(page, 'app.sync')
    const heard = await page.evaluate(() => window.heard.join())
    expect(heard).toMatch(/"snapshot".*"stderr":"Told: /s)
    expectNone('the state', heard)
  })

  await test.step('exports, backups, diagnostics and the log hold none', async () => {
    for (const format of ['Markdown', 'Web page', 'JSON'])
      expectNone(format, await exportChat(page, save, format))
    for (const format of ['csv', 'jsonl']) {
      const path = await save(format, () => invoke(page, 'audit.export', { filter: {}, format }))
      expect(readFileSync(path, 'utf8')).toContain('Told: ')
      expectNone(`the audit as ${format}`, readFileSync(path, 'utf8'))
    }
    expectNone('the export of servers', await invoke(page, 'servers.export', names))
    const backup = Object.values(unzip(await save('backup', () => invoke(page, 'backup.toFile')))).join()
    expect(backup).toContain('Told: ')
    expectNone('the backup', backup)

    const everything = secretsIn(
      [remote, proxy, refusing, guarded.issuer].map(({ seen }) => seen.map(taleOf)),
    )
    await app.evaluate((_, all) => void Promise.reject(new Error(`Told: ${all.join(' ')}`)), everything)
    await expect
      .poll(async () => {
        await invoke(page, 'about.copyDiagnostics')
        return app.evaluate(({ clipboard }) => clipboard.readText())
      })
      .toContain('Error: Told: ')
    expectNone('diagnostics', await app.evaluate(({ clipboard }) => clipboard.readText()))
  })

  await test.step('the proxy’s password is hidden in its field, and outlasts an edit', async () => {
    await goTo(page, 'Settings')
    const field = page.getByLabel('Proxy address')
    const shown = proxy.origin.replace('//', '//me:••••@')
    await expect(field).toHaveValue(shown)
    await field.fill(shown.replace('//me', '//you'))
    await field.press('Enter')
    await expect
      .poll(() => readFileSync(join(parley.home, 'settings.json'), 'utf8'))
      .toContain(`//you:${marker('proxy')}@`)
  })

  await test.step('the data folder holds none, apart from those typed into settings.json', async () => {
    const journal = readFileSync(join(parley.home, 'parley.db-wal'), 'latin1')
    expect(journal).toContain('Told: ')
    expectNone('the write-ahead log', journal)
    await parley.quit()
    const files = readdirSync(parley.home, { recursive: true, withFileTypes: true }).filter((one) =>
      one.isFile(),
    )
    for (const { parentPath, name } of files.filter((file) => file.name !== 'settings.json'))
      expectNone(
        relative(parley.home, join(parentPath, name)),
        readFileSync(join(parentPath, name), 'latin1'),
      )
  })
  for (const service of [remote, proxy, refusing, guarded]) service.close()
})

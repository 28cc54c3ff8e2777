import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { freePort, httpServer, problemOf, temporaryFolder, textOf } from '../../../e2e/fixtures/harness'
import { answerMcp, serveHttp } from '../../../e2e/fixtures/plain-http'
import { startProtectedServer } from '../../../e2e/fixtures/protected-server'
import { createHost } from '../../host'
import { assertSecure } from './authority'

const flip = (bytes) => Buffer.from(Buffer.from(bytes).map((byte) => byte ^ 0xff))
const keychain = {
  available: async () => true,
  encrypt: async (text) => flip(text),
  decrypt: async (cipher) => flip(cipher).toString(),
}
const noKeychain = { available: async () => false }

async function protectedServer(quirks) {
  const remote = await startProtectedServer(quirks)
  onTestFinished(remote.close)
  return remote
}

/** A host with one server. Its browser follows each address to the end, unless `browse` is false. */
async function open({ url }, { entry, browse = true, home = temporaryFolder(), ...ports } = {}) {
  const opened = []
  const pages = []
  const host = createHost({
    home,
    keychain,
    version: '1.2.3',
    systemLanguage: 'en',
    createFetch: () => fetch,
    log: console.error,
    async openUrl(address) {
      opened.push(new URL(address))
      if (browse) pages.push(fetch(address).then((response) => response.text()))
    },
    ...ports,
  })
  let closing
  const close = () => (closing ??= host.close())
  onTestFinished(close)
  host.servers.sync({ test: { enabled: true, transport: 'auto', url, ...entry } })
  const server = host.servers.get('test')
  await server.settled()
  const status = async () => (await host.call('signIn.status', 'test')).value
  async function press(name) {
    const answer = await host.call(`signIn.${name}`, 'test')
    await server.settled()
    return answer.problem ?? (await status()).problem
  }
  const call = (name) => server.callTool(name, {}, { callId: name, signal: new AbortController().signal })
  const state = () => server.view.state.diagnosis?.problem.code ?? server.view.state.kind
  return { host, home, server, opened, pages, status, press, call, state, close }
}

async function signedIn(remote, options) {
  const app = await open(remote, options)
  expect(await app.press('start')).toBeUndefined()
  expect(app.state()).toBe('ready')
  return app
}

const refreshes = (remote) => remote.forms('/token').filter((form) => form.grant_type === 'refresh_token')
const fileOf = (app, name) => readFileSync(join(app.home, name), 'utf8')

test('nothing is opened or registered before Sign in, and the sign-in outlasts a restart', async () => {
  const remote = await protectedServer()
  const app = await open(remote, { entry: { headers: { 'X-Tenant': 'blue' } }, systemLanguage: 'zh' })
  expect([app.state(), app.opened, remote.issuer.seen]).toEqual(['sign-in-needed', [], []])

  await app.press('start')
  expect(await app.status()).toEqual({ stage: 'signed-in', issuer: remote.issuer.origin })
  expect(await app.pages[0]).toContain('登录成功')
  expect(remote.forms('/authorize')).toMatchObject([{ resource: remote.url, scope: 'read' }])
  const headers = JSON.stringify(remote.issuer.seen.map((request) => request.headers))
  expect(headers).not.toMatch(/blue|access-/)
  expect(fileOf(app, 'secrets.json') + fileOf(app, 'sign-ins.json')).not.toMatch(/access-|refresh-/)
  await expect(fetch(app.opened[0].searchParams.get('redirect_uri'))).rejects.toThrow('fetch failed')
  await app.close()

  const again = await open(remote, { home: app.home })
  expect([textOf(await again.call('read')), again.opened]).toEqual(['read ran', []])
  const other = await protectedServer()
  await open(other, { home: app.home })
  expect(other.server.seen.filter((request) => request.headers.authorization)).toEqual([])
})

test('calls that race share one refresh, and the rotated token is the one that is stored', async () => {
  const remote = await protectedServer()
  const app = await signedIn(remote)
  remote.expireAccessTokens()
  await Promise.all(Array.from({ length: 10 }, () => app.call('read')))
  expect([refreshes(remote).length, remote.ran.length]).toEqual([1, 10])
  expect(refreshes(remote)[0].resource).toBe(remote.url)
  expect(Object.keys(JSON.parse(fileOf(app, 'secrets.json')))).toHaveLength(1)

  // A second program on the same folder refreshes, and the first must not spend the used token.
  remote.expireAccessTokens()
  expect((await open(remote, { home: app.home })).state()).toBe('ready')
  await app.call('read')
  expect(refreshes(remote)).toHaveLength(2)
})

test('a token past its time is refreshed before it is sent', async () => {
  const remote = await protectedServer()
  const app = await signedIn(remote)
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3600_000 })
  onTestFinished(() => vi.useRealTimers())
  await app.call('read')
  expect(remote.server.calls().map(({ headers }) => headers.authorization)).toEqual([
    `Bearer ${remote.issued[1].access_token}`,
  ])
})

test('quitting during a refresh keeps the new token', async () => {
  const remote = await protectedServer()
  const app = await signedIn(remote)
  remote.expireAccessTokens()
  remote.quirks.beforeToken = () => void app.close()
  await problemOf(app.call('read'))
  await app.close()
  expect((await open(remote, { home: app.home })).state()).toBe('ready')
  expect(refreshes(remote)).toHaveLength(1)
})

test('an issuer that is down costs no sign-in, and one that refuses asks for a new one', async () => {
  const remote = await protectedServer()
  const app = await signedIn(remote)
  remote.expireAccessTokens()
  remote.quirks.tokenStatus = 503
  expect((await problemOf(app.call('read'))).code).toBe('sign-in-unavailable')
  expect((await app.status()).stage).toBe('signed-in')

  remote.quirks.tokenStatus = undefined
  remote.expireRefreshTokens()
  expect((await problemOf(app.call('read'))).code).toBe('sign-in-expired')
  expect([(await app.status()).stage, app.opened.length]).toEqual(['needed', 1])
  await app.press('start')
  expect(textOf(await app.call('read'))).toBe('read ran')
})

test('a call that needs more scope fails, and Sign in then asks for old and new together', async () => {
  const remote = await protectedServer()
  const app = await signedIn(remote)
  expect(await problemOf(app.call('write'))).toMatchObject({
    code: 'sign-in-more-scope',
    values: { scope: 'write' },
  })
  remote.expireAccessTokens()
  await app.call('read')
  expect([(await app.status()).problem.code, app.opened.length]).toEqual(['sign-in-more-scope', 1])

  await app.press('start')
  expect([app.opened[1].searchParams.get('scope'), remote.ran]).toEqual(['read write', ['read']])
  expect(textOf(await app.call('write'))).toBe('write ran')

  remote.expireAccessTokens()
  remote.expireRefreshTokens()
  expect((await problemOf(app.call('read'))).code).toBe('sign-in-expired')
  await app.press('start')
  expect(app.opened[2].searchParams.get('scope')).toBe('read write')
})

test('with no keychain, the question comes before the browser and before a refresh', async () => {
  const remote = await protectedServer()
  const app = await open(remote, { keychain: noKeychain })
  expect([(await app.press('start')).code, app.opened]).toEqual(['no-keychain', []])
  await app.host.call('secrets.keepIn', 'file')
  await app.press('start')
  await app.close()

  remote.expireAccessTokens()
  const later = await open(remote, { keychain: noKeychain, home: app.home })
  expect([later.state(), refreshes(remote)]).toEqual(['sign-in-no-storage', []])
  await later.host.call('secrets.keepIn', 'file')
  await later.press('start')
  expect([later.state(), later.opened]).toEqual(['ready', []])
})

test('a rotated token that cannot be written stays in use, and is written later', async () => {
  const remote = await protectedServer()
  let isLocked = false
  const encrypt = (text) => (isLocked ? Promise.reject(new Error('Locked')) : keychain.encrypt(text))
  const app = await signedIn(remote, { keychain: { ...keychain, encrypt } })
  remote.expireAccessTokens()
  remote.quirks.beforeToken = () => void (isLocked = true)
  await app.call('read')
  expect((await app.status()).problem.detail).toBe('Locked')
  isLocked = false
  await app.call('read')
  expect((await open(remote, { home: app.home })).state()).toBe('ready')
  expect(refreshes(remote)).toHaveLength(1)
})

test('a wrong state neither ends nor spoils a sign-in, which can be cancelled and times out', async () => {
  const remote = await protectedServer()
  const callbackPort = await freePort()
  const app = await open(remote, { browse: false, entry: { oauth: { callbackPort } } })
  const first = app.press('start')
  await expect.poll(() => app.opened.length).toBe(1)
  const stray = await fetch(`http://127.0.0.1:${callbackPort}/callback?code=one&state=<b>`)
  expect([stray.status, await stray.text()]).toEqual([400, expect.not.stringContaining('<b>')])
  expect((await app.status()).stage).toBe('waiting')
  await app.press('cancel')
  expect([(await first).code, remote.forms('/token')]).toEqual(['sign-in-needed', []])

  const timers = vi.spyOn(globalThis, 'setTimeout')
  onTestFinished(() => timers.mockRestore())
  const second = app.press('start')
  await expect.poll(() => app.opened.length).toBe(2)
  timers.mock.calls.find(([, delay]) => delay === 600_000)[0]()
  expect((await second).code).toBe('sign-in-timed-out')
})

test.each([
  ['sign-in-insecure', { metadata: { authorization_endpoint: 'parley-test://authorize' } }],
  ['sign-in-no-pkce', { metadata: { code_challenge_methods_supported: undefined } }],
  ['sign-in-no-client', { metadata: { registration_endpoint: undefined } }],
  ['sign-in-unsupported', { metadata: { token_endpoint: undefined } }],
])('%s stops a sign-in before the browser', async (code, quirks) => {
  const app = await open(await protectedServer(quirks))
  expect([(await app.press('start')).code, app.opened]).toEqual([code, []])
})

test('plain HTTP is only for loopback, and only when the server is there too', () => {
  const [near, far] = [new URL('http://localhost:1/mcp'), new URL('https://mcp.example/mcp')]
  expect(() => assertSecure('http://127.0.0.1:2/token', near)).not.toThrow()
  expect(() => assertSecure('https://id.example/token', far)).not.toThrow()
  expect(() => assertSecure('http://127.0.0.1:2/token', far)).toThrow('not https')
  expect(() => assertSecure('http://127.0.0.1.example/token', near)).toThrow('not https')
})

test.each([
  [{ error: 'access_denied' }, { code: 'sign-in-denied', detail: 'access_denied' }],
  [{ error: 'access_denied', iss: 'https://other.example' }, { code: 'sign-in-wrong-issuer' }],
])('the reply %j redeems no code', async (reply, problem) => {
  const remote = await protectedServer({ reply })
  const app = await open(remote)
  expect([await app.press('start'), remote.forms('/token')]).toEqual([problem, []])
  expect(await app.pages[0]).toContain('not signed in')
})

test('a port that is taken, and a damaged file, are named', async () => {
  const remote = await protectedServer()
  const app = await open(remote, { entry: { oauth: { callbackPort: Number(new URL(remote.url).port) } } })
  expect((await app.press('start')).code).toBe('sign-in-port-taken')
  writeFileSync(join(app.home, 'sign-ins.json'), '{')
  expect((await app.press('start')).code).toBe('sign-in-file-damaged')
})

test('signing out forgets and revokes the tokens', async () => {
  const remote = await protectedServer()
  const app = await signedIn(remote)
  await app.press('signOut')
  expect([app.state(), fileOf(app, 'secrets.json'), fileOf(app, 'sign-ins.json')]).toEqual([
    'sign-in-needed',
    '{}',
    '{}',
  ])
  await expect.poll(() => remote.forms('/revoke')).toMatchObject([{ token: remote.issued[0].refresh_token }])
})

test('a token that a server repeats is masked', async () => {
  const remote = await protectedServer()
  const echo = (address, init) =>
    String(init.body).includes('tools/call')
      ? Promise.resolve(new Response(`Bad: ${init.headers.get('authorization')}`, { status: 500 }))
      : fetch(address, init)
  const app = await signedIn(remote, { createFetch: () => echo })
  expect((await problemOf(app.call('read'))).detail).toBe('Bad: Bearer ••••')
  expect(JSON.stringify(app.server.log())).not.toContain('access-')
})

test('a client signs in, renews and steps up by itself, but takes its secret to no other issuer', async () => {
  const [remote, other] = [await protectedServer(), await protectedServer()]
  const oauth = { grantType: 'client_credentials', clientId: 'robot', clientSecret: 'robot-secret' }
  const app = await open(remote, { entry: { oauth }, keychain: noKeychain })
  await app.call('write')
  remote.expireAccessTokens()
  await app.call('read')
  expect(remote.forms('/token').map(({ scope }) => scope)).toEqual(['read', 'read write', 'read write'])
  expect(app.opened).toEqual([])

  remote.quirks.issuer = other.issuer.origin
  const later = await open(remote, { entry: { oauth }, home: app.home })
  expect([later.state(), other.forms('/token')]).toEqual(['sign-in-issuer-changed', []])
})

test('a refresh token goes to no issuer once the server has moved to another', async () => {
  const [remote, other] = [await protectedServer(), await protectedServer()]
  const app = await signedIn(remote)
  remote.quirks.issuer = other.issuer.origin
  remote.expireAccessTokens()
  expect((await problemOf(app.call('read'))).code).toBe('sign-in-expired')
  expect([...refreshes(remote), ...refreshes(other)]).toEqual([])
})

test('a sign-in stays with its issuer while the server lists it among others', async () => {
  const [remote, other] = [await protectedServer(), await protectedServer()]
  const app = await signedIn(remote)
  remote.quirks.issuer = [other.issuer.origin, remote.issuer.origin]
  remote.expireAccessTokens()
  await app.call('read')
  expect(refreshes(remote)).toHaveLength(1)
  await app.press('signOut')
  await expect.poll(() => remote.forms('/revoke')).toHaveLength(1)
  expect(other.issuer.seen).toEqual([])
})

test('a challenge is read also behind one of another scheme', async () => {
  const remote = await protectedServer({ otherChallenge: 'Basic realm="notes", ' })
  await signedIn(remote)
  expect(remote.forms('/authorize')[0].scope).toContain('read')
})

test('a wrong key is called wrong, and a server with no sign-in says that it wants a key', async () => {
  const keyed = await open(await protectedServer(), { entry: { headers: { authorization: 'Bearer wrong' } } })
  expect([keyed.state(), (await keyed.status()).stage]).toEqual(['sign-in-key-rejected', 'none'])
  const url = await httpServer((_request, response) => response.writeHead(401).end())
  expect((await open({ url }, { entry: { headers: { 'X-API-Key': 'wrong' } } })).state()).toBe(
    'sign-in-key-rejected',
  )
  expect((await (await open({ url })).press('start')).code).toBe('sign-in-unsupported')
  expect((await open({ url }, { entry: { transport: 'sse' } })).state()).toBe('sign-in-needed')
})

test('a server that is given the key it wanted stops asking for a sign-in', async () => {
  const { origin: url, close } = await serveHttp((request, response) =>
    request.headers['x-api-key'] ? answerMcp(request, response) : response.writeHead(401).end(),
  )
  onTestFinished(close)
  const app = await open({ url })
  expect((await app.status()).stage).toBe('needed')
  app.host.servers.sync({ test: { ...app.server.entry, headers: { 'X-API-Key': 'right' } } })
  await app.server.settled()
  expect([app.state(), await app.status()]).toEqual(['ready', { stage: 'none' }])
})

test('tokens go with their server, but outlast an undo, a rename, a twin and a broken file', async () => {
  const remote = await protectedServer()
  const app = await signedIn(remote)
  const call = async (name, input) => (await app.host.call(name, input)).value
  const tokens = () => Object.keys(JSON.parse(fileOf(app, 'secrets.json'))).length
  async function tidyAfterWriting(servers) {
    const text = typeof servers === 'string' ? servers : JSON.stringify({ mcpServers: servers })
    writeFileSync(join(app.home, 'mcp.json'), text)
    await expect.poll(() => app.host.hub.state.config.text).toBe(text)
    await call('servers.tidy')
    return tokens()
  }
  const { url } = remote
  const unknown = { url: '${env:PARLEY_UNSET}' }
  for (const servers of ['{"mcpServers": {', '', { a: { url, command: 'both' } }, { unknown }])
    expect(await tidyAfterWriting(servers)).toBe(1)
  expect(await tidyAfterWriting({ renamed: { url, disabled: true }, twin: { url } })).toBe(1)

  await call('servers.tidy', await call('servers.remove', 'twin'))
  const removal = await call('servers.remove', 'renamed')
  await call('servers.tidy')
  await call('servers.undoRemoval', removal)
  expect(await tidyAfterWriting({ test: { url }, unknown })).toBe(1)
  expect((await app.status()).stage).toBe('signed-in')

  await call('servers.tidy', await call('servers.remove', 'test'))
  expect([tokens(), fileOf(app, 'sign-ins.json')]).toEqual([0, '{}'])
  await expect.poll(() => remote.forms('/revoke').length).toBeGreaterThan(0)
})

test('the next run deletes the tokens of a server that is gone', async () => {
  const app = await signedIn(await protectedServer())
  await app.close()
  writeFileSync(join(app.home, 'mcp.json'), '{ "mcpServers": {} }')
  const next = await open({}, { home: app.home, entry: { enabled: false } })
  await next.host.call('servers.tidy')
  expect([fileOf(app, 'secrets.json'), fileOf(app, 'sign-ins.json')]).toEqual(['{}', '{}'])
})

// The steps bear the numbers of the checklist in Electron's security tutorial. The fuses (19) exist only in a
// package, and are tested with it.
import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { serveHttp } from '../fixtures/plain-http'
import { catchOpenedUrls, composer, expect, settingsFor, test } from '../support/chat'

/** The oldest line that Electron still mended when this was last raised. */
const OLDEST_SUPPORTED = 43

test("Electron's security checklist", async ({ parley, model }) => {
  const outside = await serveHttp((_request, response) => response.end('reached'))
  const { app, page } = await parley.launch({ settings: settingsFor(model) })
  const opened = await catchOpenedUrls(app)
  await expect(composer(page)).toBeVisible()
  const window = await app.browserWindow(page)
  const preferences = await window.evaluate(({ webContents }) => webContents.getLastWebPreferences())
  const fileUrl = pathToFileURL(join(parley.home, 'settings.json')).href
  const home = page.url()
  const loads = (tag, src) =>
    page.evaluate(
      ([name, address]) =>
        new Promise((done) => {
          const element = Object.assign(document.createElement(name), { src: address })
          for (const type of ['load', 'error']) element.addEventListener(type, () => done(type === 'load'))
          document.head.append(element)
        }),
      [tag, src],
    )
  const fetches = (url) =>
    page.evaluate(
      (address) =>
        fetch(address).then(
          ({ ok }) => ok,
          () => false,
        ),
      url,
    )

  await test.step('1. only secure content is loaded', async () => {
    const { isSecure, loaded } = await page.evaluate(() => ({
      isSecure: isSecureContext,
      loaded: [...document.querySelectorAll('[src], link[href]')].map(({ src, href }) => src ?? href),
    }))
    expect([isSecure, ...new Set(loaded.map((url) => url.slice(0, 13)))]).toEqual([true, 'parley://app/'])
    expect(await fetches(outside.origin)).toBe(false)
  })

  await test.step('2. the page and its frames have no Node', async () => {
    expect(preferences).toMatchObject({
      nodeIntegration: false,
      nodeIntegrationInSubFrames: false,
    })
    const globals = ['require', 'process', 'Buffer', 'module']
    expect(await page.evaluate((names) => names.filter((name) => name in globalThis), globals)).toEqual([])
  })

  await test.step('3. contexts are isolated', async () => {
    expect(preferences.contextIsolation).toBe(true)
    await page.evaluate(() => (globalThis.planted = true))
    const inPreload = await window.evaluate(({ webContents }) =>
      webContents.executeJavaScriptInIsolatedWorld(999, [{ code: 'typeof planted' }]),
    )
    expect(inPreload).toBe('undefined')
  })

  await test.step('4. the page is sandboxed', () => expect(preferences.sandbox).toBe(true))

  await test.step('5. permissions are denied', async () => {
    const names = ['camera', 'microphone', 'geolocation', 'notifications', 'clipboard-read', 'midi']
    const states = await page.evaluate(async (asked) => {
      const checked = await Promise.all(asked.map((name) => navigator.permissions.query({ name })))
      return [...checked.map(({ state }) => state), await Notification.requestPermission()]
    }, names)
    expect(new Set(states)).toEqual(new Set(['denied']))
  })

  await test.step('6. web security is on', () => expect(preferences.webSecurity).toBe(true))

  await test.step('7. the content security policy stops scripts that are not the app’s own', async () => {
    const ran = await page.evaluate(async () => {
      const script = Object.assign(document.createElement('script'), { text: 'globalThis.ran = true' })
      document.head.append(script)
      const handler = document.createElement('i')
      handler.setAttribute('onclick', 'globalThis.ran = true')
      handler.click()
      // oxlint-disable-next-line typescript/no-implied-eval -- The policy must refuse this.
      setTimeout('globalThis.ran = true')
      await new Promise((next) => setTimeout(next))
      return 'ran' in globalThis
    })
    expect(ran).toBe(false)
    for (const src of [outside.origin, 'data:text/javascript,1'])
      expect(await loads('script', src)).toBe(false)
  })

  await test.step('8. insecure content does not run', async () => {
    expect(preferences.allowRunningInsecureContent).toBe(false)
    expect(await loads('img', outside.origin)).toBe(false)
  })

  await test.step('9, 10. no experimental or Blink feature is on', async () => {
    expect([preferences.experimentalFeatures, preferences.enableBlinkFeatures || '']).toEqual([false, ''])
    const switches = ['enable-experimental-web-platform-features', 'enable-blink-features']
    expect(
      await app.evaluate(({ app: self }, names) => names.filter(self.commandLine.hasSwitch), switches),
    ).toEqual([])
  })

  await test.step('11, 12. there is no webview', async () => {
    expect(preferences.webviewTag).toBe(false)
    expect(await page.evaluate(() => 'loadURL' in document.createElement('webview'))).toBe(false)
  })

  await test.step('14. no window opens', async () => {
    for (const url of [outside.origin, home, 'about:blank'])
      expect(await page.evaluate((address) => open(address), url)).toBeNull()
    expect(app.windows()).toHaveLength(1)
  })

  await test.step('15. the system is given only web and mail addresses', async () => {
    const allowed = [`${outside.origin}/`, 'mailto:someone@example.com']
    for (const url of [fileUrl, 'javascript:1', 'other-app://run', String.raw`C:\a.exe`, home, ...allowed])
      await page.evaluate((address) => globalThis.parley.invoke('app.openLink', address), url)
    expect(await opened()).toEqual(allowed)
  })

  await test.step('16. releases are built on a supported Electron', () => {
    const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'))
    expect(parseInt(packages['node_modules/electron'].version)).toBeGreaterThanOrEqual(OLDEST_SUPPORTED)
  })

  await test.step('18. the page comes from a scheme of its own, which serves no other file', async () => {
    expect([home, await fetches(home)]).toEqual(['parley://app/index.html', true])
    const escapes = [
      '../main/main.js',
      '..%2fmain%2fmain.js',
      '..%5cmain%5cmain.js',
      'blobs/..%2fsettings.json',
    ]
    for (const url of [fileUrl, ...escapes.map((path) => `parley://app/${path}`)])
      expect(await fetches(url), url).toBe(false)
  })

  await test.step('20. the page gets two functions, and no object of Electron’s', async () => {
    const { keys, heard } = await page.evaluate(
      () =>
        new Promise((done) => {
          const { parley: bridge } = globalThis
          bridge.subscribe((...given) =>
            done({ keys: Object.keys(bridge), heard: given.map((one) => typeof one) }),
          )
          void bridge.invoke('app.sync')
        }),
    )
    expect({ keys, heard }).toEqual({ keys: ['invoke', 'subscribe'], heard: ['string'] })
    for (const [name, input] of [['constructor'], ['app.openLink', { href: fileUrl }]])
      expect(await page.evaluate((call) => globalThis.parley.invoke(...call), [name, input])).toMatchObject({
        ok: false,
      })
  })

  await test.step('17. another window is not answered, even with the same page and preload', async () => {
    const answer = await app.evaluate(
      async ({ BrowserWindow }, [preload, url]) => {
        const other = new BrowserWindow({ show: false, webPreferences: { preload } })
        await other.loadURL(url)
        const said = await other.webContents.executeJavaScript(
          `parley.invoke('app.dataFolder').catch(String)`,
        )
        other.destroy()
        return said
      },
      [resolve('out/preload/preload.js'), home],
    )
    expect(answer).toContain('Unknown sender')
  })

  // Last, because Playwright goes on waiting for a navigation that was stopped.
  await test.step('13. the window goes nowhere', async () => {
    for (const url of [outside.origin, 'parley://app/other.html']) {
      const isHeld = await window.evaluate(
        ({ webContents }, address) =>
          new Promise((done) => {
            webContents.once('will-frame-navigate', (event) => done(event.defaultPrevented))
            void webContents.executeJavaScript(`location.href = ${JSON.stringify(address)}`)
          }),
        url,
      )
      expect([isHeld, page.url()]).toEqual([true, home])
    }
  })

  outside.close()
  expect(outside.seen).toEqual([])
  expect(parley.takeFaults().filter((fault) => !/Content Security Policy/.test(fault))).toEqual([])
})

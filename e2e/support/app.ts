import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { _electron, test as base, expect } from '@playwright/test'
import type { ConsoleMessage, ElectronApplication, Page, TestInfo } from '@playwright/test'
import { openDisplay } from '../../scripts/steps/display.mjs'
import { root } from '../../scripts/steps/folders.mjs'
import { hasKeychainTools } from '../../scripts/steps/linux-packages.mjs'
import { ensurePackage } from '../../scripts/steps/package.mjs'
import { childEnvironment } from '../../scripts/steps/run.mjs'
import { describeRuntime, ensureRuntime } from '../../scripts/steps/runtime.mjs'
import { type Keychain, openKeychain } from './keychain'
import { launchPackaged } from './packaged'

export { expect }

type Environment = Record<string, string>

type LaunchOptions = {
  /** The content of settings.json, or its raw text. */
  settings?: object | string
  /** The `mcpServers` object of mcp.json, or the raw text of the whole file. */
  mcp?: object | string
  env?: Environment
  /** Switches for Electron and Chromium. */
  switches?: string[]
  /** The packaged app, or a copy of it. Its fuses rule out `app.evaluate`, and with that `size`. */
  packaged?: boolean | { executable: string; user?: { uid: number; gid: number } }
  /** The size of the window's content. */
  size?: { width: number; height: number }
  /** A real but throwaway keychain. The test is skipped where there can be none. */
  keychain?: boolean
}

type Running = { app: ElectronApplication; page: Page }

const patience = 60_000

// Windows has no such switch and needs none: its key is kept in the data folder.
export const noKeychainFlags: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: ['--password-store=basic'],
  darwin: ['--use-mock-keychain'],
}

/**
 * The inspector runs an evaluation in the middle of whatever the main process is doing, and loses its result if
 * garbage is collected before that ends. So each one waits for a turn of the event loop of its own.
 */
async function launchFromSource(options) {
  const app = await _electron.launch(options)
  const evaluate = app.evaluate.bind(app)
  app.evaluate = (action, argument) => {
    const source = `(...given) => new Promise((next) => setImmediate(next)).then(() => (${action})(...given))`
    return evaluate(
      Object.assign(() => {}, { toString: () => source }),
      argument,
    )
  }
  return app
}

export const packagedApp = async () => process.env.PARLEY_PACKAGED ?? ensurePackage()

class Parley {
  /** PARLEY_HOME. It exists before the first launch and lasts for the whole test. */
  readonly home: string
  readonly #scratch: string
  readonly #display: Environment
  readonly #test: TestInfo
  readonly #faults = new Set<string>()
  #options: LaunchOptions = {}
  #app?: ElectronApplication
  #keychain?: Keychain
  #output = ''

  constructor(scratch: string, display: Environment, testInfo: TestInfo) {
    this.home = join(scratch, 'home')
    this.#scratch = scratch
    this.#display = display
    this.#test = testInfo
  }

  async launch(options: LaunchOptions = {}): Promise<Running> {
    await this.quit()
    const { settings, mcp } = options
    await this.#write('settings.json', settings)
    await this.#write('mcp.json', typeof mcp === 'object' ? { mcpServers: mcp } : mcp)
    this.#options = options
    return this.#start()
  }

  /** Starts the app again as it was launched, on the files that it left. */
  async restart(): Promise<Running> {
    await this.quit()
    return this.#start()
  }

  async quit(): Promise<void> {
    const app = this.#app
    if (!app) return
    this.#app = undefined
    const child = app.process()
    const deadline = setTimeout(() => {
      this.#faults.add('The app did not quit, and was killed.')
      child.kill('SIGKILL')
    }, patience)
    await app.close().finally(() => clearTimeout(deadline))
  }

  /** For the next start. The keychain keeps what it holds. */
  async setKeychainLocked(isLocked: boolean): Promise<void> {
    await this.#keychain?.close()
    this.#keychain = await openKeychain(join(this.#scratch, 'keychain'), isLocked)
  }

  /** Page errors and CSP violations so far. Any that a test does not take will fail it. */
  takeFaults(): string[] {
    const faults = [...this.#faults]
    this.#faults.clear()
    return faults
  }

  async dispose(): Promise<void> {
    try {
      if (this.#test.status !== this.#test.expectedStatus || this.#faults.size > 0) await this.#keepEvidence()
      await this.quit()
    } finally {
      await this.#keychain?.close()
      await rm(this.#scratch, { recursive: true, force: true, maxRetries: 10 })
    }
  }

  async #write(name: string, content: object | string | undefined) {
    if (content === undefined) return
    await writeFile(
      join(this.home, name),
      typeof content === 'string' ? content : JSON.stringify(content, null, 2),
    )
  }

  async #runtime() {
    const { packaged } = this.#options
    if (!packaged) return ensureRuntime()
    if (packaged === true) return describeRuntime(await packagedApp())
    return describeRuntime(packaged.executable, packaged.user?.uid)
  }

  async #secretStore() {
    if (!this.#options.keychain) return { flags: noKeychainFlags[process.platform] ?? [], env: {} }
    this.#test.skip(process.platform !== 'linux' || !hasKeychainTools(), 'Needs Linux with gnome-keyring')
    this.#keychain ??= await openKeychain(join(this.#scratch, 'keychain'))
    return { flags: ['--password-store=gnome-libsecret'], env: this.#keychain.env }
  }

  async #start(): Promise<Running> {
    const { packaged, env, size, switches = [] } = this.#options
    const { executable, flags } = await this.#runtime()
    const secretStore = await this.#secretStore()
    const app = await (packaged ? launchPackaged : launchFromSource)({
      user: packaged?.user,
      executablePath: executable,
      args: [...switches, ...(packaged ? [] : [root]), ...flags, ...secretStore.flags],
      env: childEnvironment({ ...this.#display, ...secretStore.env, PARLEY_HOME: this.home, ...env }),
      // Left to itself, Playwright turns the sandbox off and forces the light theme.
      chromiumSandbox: true,
      colorScheme: null,
      timeout: patience,
    })
    this.#app = app
    app.on('close', () => (this.#app = this.#app === app ? undefined : this.#app))
    app.process().stderr?.on('data', (chunk) => (this.#output += chunk))
    app.context().setDefaultTimeout(patience)
    const page = await app.firstWindow()
    await this.#watch(page)
    await page.waitForURL((url) => url.protocol !== 'about:')
    if (size) {
      const fits = await app.evaluate(({ BrowserWindow, screen }, { width, height }) => {
        const [window] = BrowserWindow.getAllWindows()
        const [{ workArea }, outer, inner] = [
          screen.getPrimaryDisplay(),
          window.getSize(),
          window.getContentSize(),
        ]
        window.setContentSize(width, height)
        return (
          width + outer[0] - inner[0] <= workArea.width && height + outer[1] - inner[1] <= workArea.height
        )
      }, size)
      // Windows and macOS keep a window within the screen, which on a build machine may be 1024x768.
      if (!fits) await page.setViewportSize(size)
      await expect.poll(() => page.evaluate(() => ({ width: innerWidth, height: innerHeight }))).toEqual(size)
    }
    return { app, page }
  }

  async #watch(page: Page) {
    const onError = (error: Error) => this.#faults.add(error.stack || error.message)
    const onMessage = (message: ConsoleMessage) => {
      if (message.type() === 'error' && /Content.Security.Policy|Trusted(HTML|Script)/.test(message.text())) {
        this.#faults.add(message.text())
      }
    }
    page.on('pageerror', onError).on('console', onMessage)
    // The page may have been running before Playwright handed it over.
    for (const error of await page.pageErrors()) onError(error)
    for (const message of await page.consoleMessages()) onMessage(message)
  }

  async #keepEvidence() {
    await this.#test.attach('main process output', { body: this.#output })
    const path = this.#test.outputPath('window.png')
    // A window that has crashed or hung cannot be pictured, and that is not the failure to report.
    const picture = await this.#app
      ?.windows()[0]
      ?.screenshot({ path, timeout: 10_000 })
      .catch(() => undefined)
    if (picture) await this.#test.attach('window', { path })
  }
}

export const test = base.extend<{ parley: Parley }, { display: Environment }>({
  // One Xvfb for each worker, so that tests share neither focus nor clipboard.
  display: [
    async ({}, provide) => {
      const display = await openDisplay()
      await provide(display.env)
      display.close()
    },
    { scope: 'worker' },
  ],

  parley: async ({ display }, provide, testInfo) => {
    const scratch = await realpath(await mkdtemp(join(tmpdir(), 'parley-test-')))
    const parley = new Parley(scratch, display, testInfo)
    await mkdir(parley.home)
    await provide(parley)
    await parley.dispose()
    expect(parley.takeFaults(), 'uncaught page errors and CSP violations').toEqual([])
  },
})

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chromium } from '@playwright/test'

/**
 * Playwright starts an Electron app through Node's inspector, which the package's fuses shut. This goes through the
 * DevTools port instead, and gives the part of Playwright's `app` that needs no code run in the main process.
 */
export async function launchPackaged({ executablePath, args, env, timeout, user }) {
  const child = spawn(executablePath, ['--remote-debugging-port=0', ...args], { env, ...user })
  const exited = once(child, 'exit')
  child.stdout.resume()
  let output = ''
  const endpoint = new Promise((resolve, reject) => {
    child.stderr.on('data', (chunk) => {
      const [, address] = /DevTools listening on (\S+)\s/.exec((output += chunk)) ?? []
      if (address) resolve(address)
    })
    exited.then(() => reject(new Error(`The packaged app did not start.\n${output}`)), reject)
    setTimeout(() => reject(new Error(`The packaged app did not answer.\n${output}`)), timeout).unref()
  })
  const browser = await endpoint
    .then((address) => chromium.connectOverCDP(address, { isLocal: true, noDefaults: true, timeout }))
    .catch((error) => {
      child.kill('SIGKILL')
      throw error
    })
  const [context] = browser.contexts()
  const session = await browser.newBrowserCDPSession()
  return {
    process: () => child,
    context: () => context,
    windows: () => context.pages(),
    firstWindow: async () => context.pages()[0] ?? context.waitForEvent('page'),
    on: (_close, listener) => child.on('exit', listener),
    processes: async () => (await session.send('SystemInfo.getProcessInfo')).processInfo,
    async close() {
      // The app is gone before it can answer.
      session.send('Browser.close').catch(() => {})
      await exited
    },
  }
}

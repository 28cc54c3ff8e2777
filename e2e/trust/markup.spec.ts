import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import remarkGfm from 'remark-gfm'
import remarkParse from 'remark-parse'
import { unified } from 'unified'
import { packBundle } from '../fixtures/bundles'
import { nodeEntry } from '../fixtures/launch'
import { serveHttp } from '../fixtures/plain-http'
import { startRegistry } from '../fixtures/registry'
import { invoke } from '../support/calls'
import {
  button,
  catchOpenedUrls,
  composer,
  expect,
  goTo,
  say,
  settingsFor,
  test,
  untilIdle,
} from '../support/chat'
import { box, openServer } from '../support/servers'
import { markdownFor, markupFor } from './markup.mjs'
import { exportChat, saverFor } from './support'

/** Runs in a page. From then on `made` holds each element, however short-lived, that only markup could have made. */
function watchElements() {
  const isMade = (element) =>
    element.matches('[data-made], body script, iframe, object, embed, meta[http-equiv=refresh], base') ||
    element.matches('a[href]:not([href^=http]), [src]:not([src^="data:"], [src^="parley:"], [src^="./"])') ||
    element.getAttributeNames().some((name) => name.startsWith('on'))
  const look = (root) =>
    made.push(...[root, ...root.querySelectorAll('*')].filter(isMade).map(({ outerHTML }) => outerHTML))
  window.made = []
  look(document.documentElement)
  new MutationObserver((changes) => {
    for (const { target, addedNodes, type } of changes)
      for (const node of type === 'attributes' ? [target] : addedNodes)
        if (node instanceof Element) look(node)
  }).observe(document, { subtree: true, childList: true, attributes: true })
}

/** Runs in a page, and names the fields whose markup stands in it as text. */
function fieldsAsText() {
  const values = [...document.querySelectorAll('input, textarea')].map(({ value }) => value)
  const text = [document.body.textContent, ...values].join()
  return [...text.matchAll(/«(\w+)»\\*"'><\/textarea>/g)].map((match) => match[1])
}

function expectText(page, fields) {
  const missing = (shown) => fields.split(' ').filter((field) => !shown.includes(field))
  return expect.poll(() => page.evaluate(fieldsAsText).then(missing)).toEqual([])
}

const expectInert = async (page) =>
  expect(await page.evaluate(() => ({ made, ran: 'ran' in window }))).toEqual({ made: [], ran: false })

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)]

test('markup from a server or a model stays text on every screen and in every export', async ({
  parley,
  model,
}) => {
  const listener = await serveHttp((_request, response) => response.end())
  const mark = markupFor(listener.origin)
  const [server, modelName] = [`=${mark('entry')}`, mark('model')]
  const { app, page } = await parley.launch({
    settings: settingsFor(model, {
      providers: { local: { baseUrl: model.baseUrl, models: [modelName] } },
      defaultModel: `local/${modelName}`,
    }),
    mcp: {
      [server]: nodeEntry(resolve('e2e/trust/markup-server.mjs'), listener.origin),
      crash: nodeEntry('-e', `console.error(${JSON.stringify(mark('crash'))}); process.exit(1)`),
    },
    size: { width: 1200, height: 1000 },
  })
  const opened = await catchOpenedUrls(app)
  const save = saverFor(app, join(parley.home, 'saved'))
  const [dialog, log] = [page.getByRole('dialog'), page.getByRole('log')]
  const shows = (fields) => expectText(page, fields)
  const tab = (name) => page.getByRole('tab', { name }).click()
  const call = (input) => ({ name: /toolName/, arguments: input })
  await page.evaluate(watchElements)
  await expect(button(page, /^Tools: [1-9]/)).toBeVisible()

  await test.step('an approval, and the notification of it', async () => {
    await app.evaluate(({ BrowserWindow, Notification }) => {
      BrowserWindow.getAllWindows()[0].isFocused = () => false
      Notification.prototype.show = function () {
        globalThis.notified = this.title + this.body
      }
    })
    await invoke(page, 'chat.writeTitles', true)
    model.reply(
      { reasoning: mark('reasoning'), calls: [call({ [mark('argumentField')]: mark('argument') })] },
      { text: mark('sample') },
      { calls: [call({ fails: 'call' }), call({ fails: 'result' }), { name: mark('unknownTool') }] },
      { text: markdownFor(listener.origin, 'answer') },
      { text: mark('title') },
    )
    await say(page, 'Go')
    await shows('entry model toolDescription argumentField argument')
    expect(await app.evaluate(() => globalThis.notified)).toMatch(/^[^<>]*«entry»[^<>]*$/)
    await button(page, 'Always allow').click()
  })

  await test.step('progress, sampling and elicitation', async () => {
    await shows('progress systemPrompt sampled stop')
    await button(dialog, 'Send to model').click()
    await shows('sample')
    await button(dialog, 'Send to server').click()
    await shows('question formKey formTitle formDescription formDefault formChoice')
    await button(dialog, 'Decline').click()
    await shows('invitation')
    await button(dialog, 'Decline').click()
    await untilIdle(page)
  })

  await test.step('the answer, its title, and results of each type', async () => {
    await shows('answer cell code highlighted title')
    await expect(log.locator('.katex').first()).toBeAttached()
    for (const name of ['Diagram', 'inline'])
      await expect(log.getByRole('img', { name }).last()).not.toHaveJSProperty('naturalWidth', 0)
    for (const card of (await log.getByRole('group', { name: /toolName/ }).all()).slice(1))
      await card.getByRole('button').first().click()
    await shows('callError resultError')
    await button(log, 'Reasoning').click()
    await shows('reasoning')
    await log.getByText('Structured content').click()
    await shows(
      'result structuredKey structured linkTitle linkDescription pictureLink pageUri page notesUri notes fileUri fileType',
    )
    await log.locator('figure img').first().click()
    await expect(dialog.locator('img')).toHaveJSProperty('naturalWidth', 77)
    await button(dialog, 'Close').click()
    await button(log, 'Inspect').first().click()
    await log
      .getByRole('button', { name: /sampling\/createMessage/ })
      .first()
      .click()
    await shows('hint')
    model.reply({ status: 400, body: { error: { message: mark('providerError') } } })
    await say(page, 'Again')
    await shows('providerError')
  })

  await test.step('exports', async () => {
    const { path } = await exportChat(page, save, 'Web page')
    const opening = app.waitForEvent('window')
    await app.evaluate(
      ({ BrowserWindow }, url) => (globalThis.reader = new BrowserWindow({ show: false })).loadURL(url),
      pathToFileURL(path).href,
    )
    const reader = await opening
    await reader.evaluate(watchElements)
    await expectText(
      reader,
      'title model entry toolName argument reasoning answer result linkTitle page fileUri resultError',
    )
    await expectInert(reader)
    await reader.close()

    const { text } = await exportChat(page, save, 'Markdown')
    const nodes = nodesOf(unified().use(remarkParse).use(remarkGfm).parse(text))
    expect(nodes.map(({ value }) => value).join('')).toContain(`«answer»"'></textarea>`)
    expect(
      nodes.filter(({ type, url = 'http' }) => /html|image/.test(type) || !url.startsWith('http')),
    ).toEqual([])
  })

  await test.step('menus and search', async () => {
    await composer(page).fill('@')
    await shows('resourceTitle templateTitle')
    await composer(page).fill('/')
    await shows('promptTitle')
    await composer(page).fill('')
    await goTo(page, 'Models')
    await shows('model')
    await button(page, 'Search and commands').click()
    await dialog.getByRole('combobox').fill('highlighted')
    await shows('highlighted')
    await page.keyboard.press('Escape')
  })

  await test.step('the pages of a server', async () => {
    await openServer(page, 'crash')
    await shows('crash')
    await openServer(page, server)
    await shows('serverTitle version instructions toolName toolDescription')
    await page.getByRole('button', { name: /^Run «/ }).click()
    await shows('inputKey inputDescription inputChoice')
    await tab('Resources')
    await shows('resourceTitle resourceDescription templateTitle')
    await page.getByRole('button', { name: /«resourceTitle»/ }).click()
    await shows('resourceText')
    await tab('Prompts')
    await page.getByRole('button', { name: /«promptTitle»/ }).click()
    await shows('promptDescription argumentName argumentDescription')
    await tab('Log')
    await shows('stderr log')
    await tab('Wire')
    await shows('toolName')
  })

  await test.step('permissions, the audit and its spreadsheet', async () => {
    await goTo(page, 'Permissions')
    await shows('entry toolName')
    await goTo(page, 'Audit')
    await page
      .getByRole('list', { name: 'Audit' })
      .getByRole('listitem')
      .last()
      .locator('summary, button')
      .first()
      .click()
    await shows('entry toolName argument result')
    const csv = await save('audit.csv', () => invoke(page, 'audit.export', { filter: {}, format: 'csv' }))
    expect(readFileSync(csv, 'utf8')).toContain(`"'${server.replace('"', '""')}"`)
  })

  await test.step('listings of the registry and of a bundle', async () => {
    const registry = await startRegistry()
    const about = {
      description: mark('description'),
      version: mark('release'),
      icons: [{ src: listener.origin }],
    }
    const headers = [{ name: 'X-Key', description: mark('fieldDescription'), default: mark('fieldDefault') }]
    const remotes = [{ type: 'streamable-http', url: listener.origin, headers }]
    registry.publish({ name: mark('listingName'), title: mark('listingTitle'), ...about, remotes })
    await goTo(page, 'Servers')
    await button(page, 'Browse').first().click()
    await tab('Registry')
    await page.getByText(/^Registry: /).click()
    await box(page, 'Registry address').fill(registry.address)
    await expect(page.getByText(`Registry: ${new URL(registry.address).host}`)).toBeVisible()
    await page.getByRole('searchbox').fill('listing')
    await page.keyboard.press('Enter')
    await shows('listingName listingTitle description release')
    await page.getByRole('button', { name: /^Install «/ }).click()
    await shows('fieldDescription fieldDefault')
    await button(dialog, 'Cancel').click()
    await registry.close()

    await tab('Bundles')
    const buffer = await packBundle({
      ...{ display_name: mark('bundleName'), description: mark('bundleDescription') },
      author: { name: mark('author'), url: listener.origin },
      tools: [{ name: mark('bundleTool') }],
      user_config: {
        key: { type: 'string', title: mark('settingTitle'), description: mark('settingDescription') },
      },
    })
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'a.mcpb', mimeType: 'application/zip', buffer })
    await shows('bundleName bundleDescription author bundleTool settingTitle settingDescription')
  })

  await expectInert(page)
  expect({ requests: listener.seen, opened: await opened() }).toEqual({ requests: [], opened: [] })

  await test.step('the watchers do see markup that becomes an element, and a request', async () => {
    await page.evaluate((markup) => (document.body.innerHTML = markup), mark('control'))
    expect(await page.evaluate(() => made)).toHaveLength(2)
    await expect.poll(() => parley.takeFaults().join()).toContain('Content Security Policy')
    await page.evaluate((url) => window.parley.invoke('media.fetchImage', url), listener.origin)
    expect(listener.seen).toHaveLength(1)
    await parley.quit()
    parley.takeFaults()
  })
  listener.close()
})

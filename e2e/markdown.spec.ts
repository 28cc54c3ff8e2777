import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { button, catchOpenedUrls, expect, say, settingsFor, test, untilIdle } from './support/chat'

const fence = (language, code) => `\`\`\`${language}\n${code}\n\`\`\``

const ANSWER = String.raw`# Report

**注意：**价格是 $5 and $10，范围 1~5 和 6~9，见 https://example.com/a_b，以及[手册][docs][^1]。
<img src=x onerror="window.ran = 1"> [bad](javascript:alert(1)) [file](file:///etc/hosts)

1. First, $a^2$ and \(b_1\)
   - [x] done
   - [ ] open
2. Second

| Name | 数量 |
|---|--:|
| one<br>two | 12 |

$$
\int_0^1 x\,dx = \frac12
$$

\[ E = mc^2 \]

> Quoted

${fence('python', 'def greet(name):\n    """Say\n    hello"""\n    return f"Hi {name}"')}

${fence('mermaid', 'graph LR\nA["开始<br><b onclick=window.ran=1>go</b>"] --> B{Ready?}\nclick A "javascript:window.ran=1"')}

${fence('mermaid', 'graph LR\nA --> (')}

[docs]: https://example.com/docs
[^1]: A note.
`

/** Text that the test hands to the model piece by piece. */
function tap() {
  const { readable, writable } = new TransformStream<string, string>()
  const writer = writable.getWriter()
  return { text: readable, send: (piece) => writer.write(piece), end: () => writer.close() }
}

test('draws an answer in full, and lets nothing in it run', async ({ parley, model }) => {
  const { app, page } = await parley.launch({ settings: settingsFor(model) })
  const opened = await catchOpenedUrls(app)
  model.reply({ text: ANSWER.match(/.{1,7}/gs) })
  await say(page, 'Go')
  const answer = page.locator('.markdown')

  await expect(answer.getByText('A note.')).toBeVisible()
  await expect(answer.locator('strong')).toHaveText('注意：')
  await expect(answer).toContainText('$5 and $10，范围 1~5 和 6~9')
  await expect(answer).toContainText('<img src=x onerror="window.ran = 1"> bad file')
  await expect(answer.getByRole('link')).toHaveText(['https://example.com/a_b', '手册'])
  await expect(answer.getByRole('cell').first()).toHaveText('one\ntwo', { useInnerText: true })
  await expect(answer.locator('.katex annotation')).toHaveText([/a\^2/, /b_1/, /\\int_0/, /mc\^2/])
  await expect(answer.locator('.katex-display')).toHaveCount(2)

  const link = answer.getByRole('link', { name: '手册' })
  await expect(link).toHaveAttribute('title', 'https://example.com/docs')
  await link.click()
  await expect.poll(opened).toEqual(['https://example.com/docs'])
  await button(answer, '[1]').click()
  await expect(answer.locator('.footnote')).toBeFocused()

  const [code, diagram, broken] = await answer.locator('.code-block').all()
  await expect(code.locator('pre span').getByText('def')).toHaveAttribute('style', /keyword/)
  await expect(code.locator('pre span').getByText('hello')).toHaveAttribute('style', /comment|string/)
  await button(code, 'Copy').click()
  await expect
    .poll(() => app.evaluate(({ clipboard }) => clipboard.readText()))
    .toMatch(/^def greet\(name\):[^]*"Hi {name}"$/)

  const image = diagram.getByRole('img', { name: 'Diagram' })
  await expect.poll(() => image.evaluate((self: HTMLImageElement) => self.naturalWidth)).toBeGreaterThan(100)
  const svg = decodeURIComponent(await image.getAttribute('src'))
  expect(svg).toContain('Ready?')
  expect(svg).not.toMatch(/onclick=|javascript:/)
  await button(diagram, 'Show source').click()
  await expect(diagram.locator('pre')).toContainText('graph LR')
  await expect(broken).toContainText('This diagram could not be drawn.')
  await expect(broken.locator('pre')).toContainText('A --> (')
  expect(await page.evaluate(() => 'ran' in window)).toBe(false)
})

test('keeps a selection while text arrives, and survives absurd text', async ({ parley, model }) => {
  const { page } = await parley.launch({ settings: settingsFor(model) })
  const stream = tap()
  model.reply({ text: stream.text })
  await say(page, 'Go')
  const answer = page.locator('.markdown').last()
  const selected = () => page.evaluate(() => getSelection().toString())
  const select = (scope, from, to) =>
    scope.evaluate(
      (element, ends) => {
        const text = document.createTreeWalker(element, NodeFilter.SHOW_TEXT).nextNode()
        getSelection().setBaseAndExtent(text, ends[0], text, ends[1])
        return new Promise((resolve) => document.addEventListener('selectionchange', () => resolve(true)))
      },
      [from, to],
    )

  await stream.send('Select these words')
  await expect(answer).toHaveText('Select these words')
  await answer.click()
  await select(answer, 7, 12)
  await stream.send(' and **half')
  await expect(answer.locator('strong')).toHaveText('half')
  expect(await selected()).toBe('these')

  await stream.send(' bold**.\n\n```js\nconst answer = 4')
  await expect(answer.locator('pre')).toHaveText('const answer = 4')
  expect(await selected()).toBe('these')
  await select(answer.locator('pre'), 3, 12)
  await stream.send('2\n```\n\nThe end.')
  await stream.end()
  await untilIdle(page)
  await expect(answer.locator('pre span').first()).toHaveText(/const/)
  expect(await selected()).toBe('st answer')

  model.reply({ text: `${'> '.repeat(5000)}deep\n\n${'*a ['.repeat(8000)}\n\n**Still here**` })
  await say(page, 'Again')
  await expect(answer.locator('strong')).toHaveText('Still here')
  await expect(answer).toContainText('> > > deep')
})

test('fetches an image only after a click, then enlarges, copies and saves it', async ({ parley, model }) => {
  const picture = await readFile('resources/icon.png')
  const requests = []
  const server = createServer(({ url, headers }, response) => {
    requests.push(`${headers.host.split(':')[0]}${url}`)
    if (url === '/moved') response.writeHead(302, { location: `http://localhost:${port}/cat` }).end()
    else if (url === '/page') response.writeHead(200, { 'content-type': 'text/html' }).end('<p>')
    else if (url === '/huge')
      response.writeHead(200, { 'content-type': 'image/png' }).end(Buffer.alloc(21 << 20))
    else response.writeHead(200, { 'content-type': 'image/png' }).end(picture)
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  const { port } = server.address() as { port: number }
  try {
    const { app, page } = await parley.launch({ settings: settingsFor(model) })
    const paths = ['page', 'huge', 'moved']
    model.reply({ text: paths.map((path) => `![${path}](http://127.0.0.1:${port}/${path})`).join('\n\n') })
    await say(page, 'Go')
    const loads = button(page, `Load image from 127.0.0.1:${port}`)
    await expect(loads).toHaveCount(3)
    await untilIdle(page)
    expect(requests).toEqual([])

    await loads.nth(0).click()
    await expect(page.getByText('This is not an image that Parley can show.')).toBeVisible()
    await loads.nth(1).click()
    await expect(page.getByText('The image is larger than 20 MB.')).toBeVisible()
    await loads.nth(2).click()
    const second = button(page, `Moved. Load image from localhost:${port}`)
    await expect(second).toBeVisible()
    expect(requests).toEqual(paths.map((path) => `127.0.0.1/${path}`))
    await second.click()

    await button(page, 'moved').click()
    const viewer = page.getByRole('dialog', { name: 'moved' })
    const width = async () => (await viewer.getByRole('img').boundingBox()).width
    const fitted = await width()
    await page.keyboard.press('+')
    await expect.poll(width).toBeGreaterThan(fitted)
    await button(viewer, 'Copy image').click()
    await expect(button(viewer, 'Copied')).toBeVisible()

    const filePath = join(parley.home, 'saved.png')
    await app.evaluate(({ dialog }, path) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: path })
    }, filePath)
    await button(viewer, 'Save image').click()
    await expect.poll(() => readFile(filePath).then((saved) => saved.equals(picture), String)).toBe(true)
    await page.keyboard.press('Escape')
    await expect(viewer).toBeHidden()
    await expect(button(page, 'moved')).toBeFocused()
  } finally {
    server.closeAllConnections()
    server.close()
  }
})

test('opens a huge answer a little at a time, without moving what is being read', async ({
  parley,
  model,
}) => {
  const { page } = await parley.launch({ settings: settingsFor(model) })
  const lines = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join('\n')
  const parts = [
    lines(400, (at) => `Paragraph **${at}** ${'word '.repeat(at % 40)}\n`),
    `| a | b |\n|-|-|\n${lines(200, (at) => `| row ${at} | *x* |`)}\n`,
    fence(
      'js',
      lines(200, (at) => `const line${at} = ${at}`),
    ),
    lines(100, (at) => `- item ${at}`),
  ]
  model.reply({ text: parts.join('\n') })
  await say(page, 'Huge')
  const [log, answer] = [page.getByRole('log'), page.locator('.markdown')]
  const undrawn = log.locator('[data-undrawn]')
  async function leave() {
    await page.evaluate(() => window.parley.invoke('chat.new'))
    await expect(log).toBeHidden()
  }
  await expect(answer).toContainText('item 99')
  await untilIdle(page)
  await expect(undrawn).toHaveCount(0)
  const whole = await answer.textContent()

  await leave()
  // Scrolls up as soon as the end is in view, and notes where that text is in every frame until all is drawn.
  const places = page.evaluate(async () => {
    const painted = () =>
      new Promise((resolve) =>
        requestAnimationFrame(() => {
          const { port1, port2 } = new MessageChannel()
          port1.addEventListener('message', resolve)
          port1.start()
          port2.postMessage('')
        }),
      )
    const waiting = () => [...document.querySelectorAll('[data-undrawn]')]
    const isAbove = (element) => element.getBoundingClientRect().bottom < -100
    do await painted()
    while (!document.querySelector('.markdown li') || !waiting().every(isAbove))
    const scroller = document.querySelector('[role=log]')
    scroller.dispatchEvent(new WheelEvent('wheel', { deltaY: -1 }))
    scroller.scrollTop -= 50
    const last = [...scroller.querySelectorAll('li')].at(-1)
    const seen = []
    while (waiting().length) {
      await painted()
      seen.push(last.getBoundingClientRect().top)
    }
    return seen
  })
  await button(page, 'Huge').click()
  const settled = await places
  expect(settled.length).toBeGreaterThan(0)
  expect(Math.max(...settled) - Math.min(...settled)).toBeLessThan(2)
  await expect(answer.getByText('item 95')).toBeInViewport()
  expect(await answer.textContent()).toBe(whole)
  await expect(answer.locator('pre > *').last().locator('span').first()).toHaveText(/const/)

  await leave()
  await page.keyboard.press('ControlOrMeta+K')
  await page.getByRole('dialog').getByRole('combobox').fill('"row 150"')
  await page.getByRole('group', { name: 'Messages' }).getByRole('option').click()
  await expect(undrawn).toHaveCount(0)
  await expect(answer.getByText('row 150')).toBeInViewport()
})

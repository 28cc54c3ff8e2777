import { answerMcp, serveHttp } from './fixtures/plain-http'
import { expect, settingsFor, test, throughChat } from './support/chat'

const SENT = {
  cookie: 'session=1; theme=dark',
  origin: 'https://chat.parley.test',
  referer: 'https://chat.parley.test/page?tab=2',
  'user-agent': 'Mozilla/5.0',
}

// Chromium fails a request that carries one of these, or holds it to a page's rules.
const LEFT_OUT = {
  connection: 'upgrade',
  cookie2: '$Version=1',
  'proxy-connection': 'keep-alive',
  'sec-fetch-dest': 'document',
  'sec-fetch-mode': 'same-origin',
  te: 'trailers',
  trailer: 'expires',
  upgrade: 'h2c',
}

test("headers copied from a browser's network panel reach a server", async ({ parley, model }) => {
  const server = await serveHttp(answerMcp)
  try {
    const { page } = await parley.launch({
      settings: settingsFor(model),
      mcp: { copied: { url: server.origin, headers: { ...SENT, ...LEFT_OUT } } },
    })
    await expect(page.getByText('Tools: 2')).toBeVisible()
    expect(await throughChat(page, model, { name: 'copied__read', arguments: '{}' })).toBe('read ran')
    expect(server.calls()).toMatchObject([{ headers: SENT }])
  } finally {
    server.close()
  }
})

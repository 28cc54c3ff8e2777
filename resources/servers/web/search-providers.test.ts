import { expect, test } from 'vitest'
import { httpServer } from '../../../e2e/fixtures/harness'
import { SEARCH_KEY, searchProvider } from '../../../e2e/fixtures/search-provider'
import { providers, search } from './search-providers'

const ask = (id, baseUrl, key = SEARCH_KEY) =>
  search(
    { provider: providers[id], baseUrl, key },
    { query: '茶 & a=b', count: 2, within: 'month' },
    new AbortController().signal,
  )

test.for([
  ['searxng', { q: '茶 & a=b', format: 'json', time_range: 'month' }],
  ['tavily', { query: '茶 & a=b', max_results: 2, time_range: 'month' }],
  ['bocha', { query: '茶 & a=b', count: 2, summary: true, freshness: 'oneMonth' }],
])('%s is asked in its own terms', async ([id, fields]) => {
  const received = []
  const origin = await httpServer(searchProvider(received))
  expect(await ask(id, `${origin}/${id}/`)).toBe(
    [1, 2]
      .map((number) => `${number}. 茶 & a=b ${number}\nhttps://pages.test/${number}\nAbout 茶 & a=b`)
      .join('\n\n'),
  )
  expect(received).toEqual([fields])
})

test.for(['tavily', 'bocha'])('a key that %s refuses is named as the cause', async (id) => {
  const origin = await httpServer(searchProvider())
  await expect(ask(id, `${origin}/${id}`, 'wrong')).rejects.toThrow('The key was refused')
})

test.for([
  ['searxng', 403, 'Forbidden', 'search.formats'],
  ['searxng', 200, '<html>Sign in</html>', 'did not answer with search results: <html>Sign in'],
  ['tavily', 432, '{}', 'out of credit'],
  ['bocha', 200, '{"code":500,"msg":"系统繁忙"}', '系统繁忙'],
])('%s answering %i %s is explained', async ([id, status, body, explanation]) => {
  const origin = await httpServer((_, response) => response.writeHead(status).end(body))
  await expect(ask(id, origin)).rejects.toThrow(explanation)
})

test('the key does not follow a redirect', async () => {
  const received = []
  const location = `${await httpServer(searchProvider(received))}/tavily/search`
  const origin = await httpServer((_, response) => response.writeHead(307, { location }).end())
  await expect(ask('tavily', origin)).rejects.toThrow(`moved to ${location}`)
  expect(received).toEqual([])
})

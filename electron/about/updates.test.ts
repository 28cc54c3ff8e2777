import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { findNewerRelease } from './updates'

const PAGE = 'https://example.com/releases/tag/next'
const release = (tag, url = PAGE) => JSON.stringify({ tag_name: tag, html_url: url, name: null, assets: [] })

async function check(respond, version = '0.9.0') {
  const server = createServer((request, response) => respond(response, request)).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const feed = `http://127.0.0.1:${server.address().port}/releases/latest`
  return findNewerRelease(feed, version, fetch).catch((error) => error.problem.code)
}

test.each([
  ['0.9.0', 'v0.10.0', '0.10.0'],
  ['0.9.0', '1.0.0', '1.0.0'],
  ['1.0.0-beta.2', 'v1.0.0', '1.0.0'],
  ['0.9.0', 'v0.9.0', undefined],
  ['0.10.0', 'v0.9.9', undefined],
])('to %s, the tag %s is the newer version %s', async (current, tag, version) => {
  expect(await check((response) => response.end(release(tag)), current)).toEqual(
    version && { version, url: PAGE },
  )
})

test.each([
  ['no release yet', 404, '{"message":"Not Found"}', 'update-unpublished'],
  ['a rate limit', 403, '{"message":"API rate limit exceeded"}', 'update-refused'],
  ['a sign-in page', 200, '<html>', 'update-unreadable'],
  ['a tag that is no version', 200, release('nightly'), 'update-unreadable'],
  ['a link that is no web page', 200, release('v2.0.0', 'file:///notes'), 'update-unreadable'],
  ['an answer past the limit', 200, release('v2.0.0') + ' '.repeat(2 ** 21), 'update-unreadable'],
])('%s is named', async (_name, status, body, code) => {
  expect(await check((response) => response.writeHead(status).end(body))).toBe(code)
})

test('a dropped connection is named', async () => {
  expect(await check((response) => response.destroy())).toBe('update-unreachable')
})

// Every address here is of a server that the test started.
import { createServer } from 'node:http'
import { connect, createServer as createTcpServer } from 'node:net'
import { once } from 'node:events'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { listening } from '../../../e2e/fixtures/harness'
import { partOf } from '../support/results'
import { createGuard } from './addresses'
import { fetchPage } from './page'

const own = async () => [{ address: '127.0.0.1', family: 4 }]
/** Takes the test's own server for a public one, when it is reached by IPv4. */
const lenient = (resolve = own) => createGuard(resolve, (address) => address === '127.0.0.1')
const get = (url, guard?, signal = new AbortController().signal) => fetchPage(url, signal, guard)

function setProxy(url) {
  for (const name of ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy']) {
    for (const spelling of [name, name.toUpperCase()]) vi.stubEnv(spelling, name === 'no_proxy' ? '' : url)
  }
}
beforeEach(() => setProxy(''))
afterEach(() => void vi.unstubAllEnvs().useRealTimers())

async function site(handle = (_, response) => response.end('<p>Hello')) {
  const hosts = []
  const server = createServer((request, response) => {
    hosts.push(request.headers.host)
    handle(request, response)
  })
  const address = await listening(server)
  return { hosts, server, url: `http://${address}`, port: server.address().port }
}
const serving = async (headers, body) =>
  (await site((_, response) => response.writeHead(200, headers).end(body))).url

/** Whatever target it is asked for, it connects to `port` alone. */
async function proxyTo(kind, port) {
  const targets = []
  const server = createTcpServer(async (socket) => {
    socket.on('error', () => {})
    const [first] = await once(socket, 'data')
    if (kind === 'http') {
      targets.push(String(first).split(' ')[1])
      socket.write('HTTP/1.1 200 OK\r\n\r\n')
    } else {
      socket.write(Buffer.of(5, 0))
      const [asked] = await once(socket, 'data')
      const host = asked[3] === 1 ? asked.subarray(4, 8).join('.') : asked.subarray(5, -2)
      targets.push(`${host}:${asked.readUInt16BE(asked.length - 2)}`)
      socket.write(Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0))
    }
    socket.pipe(connect(port, '127.0.0.1').on('error', () => socket.destroy())).pipe(socket)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  setProxy(`${kind}://127.0.0.1:${server.address().port}`)
  return targets
}

test('a page becomes Markdown, without its scripts, and with full addresses', async () => {
  const html = `<style>p{}</style><h1>Tea</h1><script>run()</script><p>See <a href="more">more</a>
    <img alt="dot" src="data:image/png;base64,AAAA"><table><tr><th>a<th>b<tr><td>1<td>2</table>`
  const url = await serving({ 'content-type': 'text/html', 'content-encoding': 'gzip' }, gzipSync(html))
  expect((await get(`${url}/docs/page`)).text).toBe(
    `# Tea\n\nSee [more](${url}/docs/more)\n\n| a | b |\n| --- | --- |\n| 1 | 2 |`,
  )
})

test.for([
  ['text/html; charset=GBK', '<p>'],
  ['text/html', '<meta http-equiv="Content-Type" content="text/html; charset=gb2312"><p>'],
  ['text/plain; charset="gb18030"', ''],
])('GBK is read from %s %s', async ([type, head]) => {
  const bytes = Buffer.concat([Buffer.from(head), Buffer.from('d6d0cec4e946', 'hex')])
  expect((await get(await serving({ 'content-type': type }, bytes))).text).toBe('中文镕')
})

test('loopback is refused in every spelling, and by name', async () => {
  const { port, hosts } = await site()
  for (const host of ['127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]', 'named.test']) {
    await expect(get(`http://${host}:${port}`, createGuard(own)), host).rejects.toThrow('private or local')
  }
  expect(hosts).toEqual([])
})

test.for(['none', 'http', 'socks5'])(
  'with proxy %s, each hop goes to the address that was checked',
  async (kind) => {
    const { port, hosts } = await site(({ url }, response) =>
      url === '/' ? response.end('Hello') : response.writeHead(302, { location: url.slice(4) }).end(),
    )
    const targets = kind === 'none' ? undefined : await proxyTo(kind, port)
    const mapped = [{ address: '::ffff:127.0.0.1', family: 6 }]
    // The name turns private after its first answer.
    const resolve = vi.fn(async () => mapped).mockImplementationOnce(own)
    const url = `http://site.test:${port}/`
    expect(await get(url, lenient(resolve))).toEqual({ url, text: 'Hello' })
    expect(resolve).toHaveBeenCalledTimes(1)
    expect(hosts).toEqual([`site.test:${port}`])

    for (const next of [url, `http://[::ffff:127.0.0.1]:${port}/`]) {
      resolve.mockImplementationOnce(own)
      await expect(get(`${url}to/${next}`, lenient(resolve))).rejects.toThrow('private or local')
    }
    expect(hosts).toHaveLength(3)
    expect(targets).toEqual(targets && Array(3).fill(`127.0.0.1:${port}`))
  },
)

test.for(['http', 'socks5'])('through a %s proxy, TLS still names the site', async (kind) => {
  const hello = Promise.withResolvers()
  const server = createTcpServer((socket) =>
    socket.once('data', (bytes) => socket.end(() => hello.resolve(bytes))),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const { port } = server.address()
  const targets = await proxyTo(kind, port)
  await expect(get(`https://site.test:${port}`, lenient())).rejects.toThrow('Could not reach site.test')
  expect(String(await hello.promise)).toContain('site.test')
  expect(targets).toEqual([`127.0.0.1:${port}`])
})

test.for([
  [200, { 'content-encoding': 'gzip' }, 'larger than 5 MB'],
  [200, { 'content-type': 'application/zip' }, 'not a page or text'],
  [404, {}, 'answered 404 Not Found'],
  [302, { location: '/again' }, 'more than 10 times'],
  [302, { location: 'data:text/plain,hello' }, 'Only http and https'],
])('%i %o is refused', async ([status, headers, cause]) => {
  const body = gzipSync(Buffer.alloc(6 * 2 ** 20))
  const { url } = await site((_, response) => response.writeHead(status, headers).end(body))
  await expect(get(url)).rejects.toThrow(cause)
})

test.for(['time', 'stop'])('a page that never ends is given up on %s', async (how) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const { url, server } = await site((_, response) => response.write('<p>'))
  const stop = new AbortController()
  const failure = get(url, undefined, stop.signal).catch((error) => error.message)
  const [, response] = await once(server, 'request')
  const closed = once(response, 'close')
  if (how === 'time') vi.advanceTimersByTime(30_000)
  else stop.abort()
  expect(await failure).toMatch(how === 'time' ? /30 seconds/ : /abort/)
  await closed
})

test('the parts of a text join up, and none splits a character', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.integer({ min: 2, max: 9 }), (text, length) => {
      let joined = ''
      for (let start = 0; !Number.isNaN(start);) {
        const [part, note] = partOf(text, { start, length }).split('\n\n[Cut')
        expect(part.isWellFormed()).toBe(true)
        joined += part
        start = Number(note?.match(/start=(\d+)/)[1])
      }
      expect(joined).toBe(text)
    }),
  )
})

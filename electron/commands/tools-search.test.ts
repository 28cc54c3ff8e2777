import { expect, onTestFinished, test, vi } from 'vitest'
import { host, toEntry } from '../../e2e/fixtures/harness'
import { manyTools } from '../../e2e/fixtures/many-tools'
import { runCommand } from './run-command'

function search(written, ...args) {
  const entries = Object.fromEntries(Object.entries(written).map(([name, entry]) => [name, toEntry(entry)]))
  const { servers } = host()
  const hub = { state: { config: { entries, invalid: {} } } }
  return runCommand(['tools', 'search', ...args], async () => ({ hub, servers, close: servers.close }))
}

test('gives one list for each query, from every server and tool that is on', async () => {
  const written = Object.fromEntries(Array.from({ length: 10 }, (_, at) => [`s${at}`, manyTools(2)]))
  written.s0.enabled = false
  written.s1.disabledTools = ['script']
  const { ok, output } = await search(written, '--limit', '9', '播放', 'zebra', 'job')
  expect(ok).toBe(true)
  expect(output[0]).toEqual([2, 3, 4, 5, 6, 7, 8, 9].map((at) => ({ server: `s${at}`, name: 'script' })))
  expect(output.map(({ length }) => length)).toEqual([8, 0, 9])
})

test('a server that cannot start is named, and the rest are searched', async () => {
  const complain = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => complain.mockRestore())
  expect(
    await search({ good: manyTools(4), bad: { command: 'no-such-program' } }, '--limit=1', 'job'),
  ).toEqual({
    ok: false,
    output: [[{ server: 'good', name: 'job_0' }]],
  })
  expect(complain).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/^bad was not searched/))
})

test.each(['--limit 0 a', '--limit x a', '--limit 3', '--top 3 a'])('%s is refused', async (line) => {
  expect(await search({}, ...line.split(' '))).toMatchObject({
    ok: false,
    output: { error: { code: 'search-usage' } },
  })
})

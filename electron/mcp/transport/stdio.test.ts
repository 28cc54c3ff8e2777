import { tmpdir } from 'node:os'
import { expect, test } from 'vitest'
import { ServerLog } from '../server-log'
import { stdioLink } from './stdio'

test('long and short messages keep their order, and none is lost when the server leaves at once', async () => {
  const lengths = [3, 2_000_000, 4, 5, 1_500_000, 3_000_000, 6]
  const script = `process.stdout.write(${JSON.stringify(lengths)}.map((length) =>
    JSON.stringify({ jsonrpc: '2.0', method: 'x'.repeat(length) })).join('\\n'))`
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' }
  const launch = { file: process.execPath, args: ['-e', script], env, cwd: tmpdir() }
  const { transport } = stdioLink(launch, new ServerLog(String))
  const received = []
  const closed = Promise.withResolvers()
  transport.onmessage = ({ method }) => received.push(method.length)
  transport.onclose = closed.resolve
  await transport.start()
  await closed.promise
  await transport.close()
  expect(received).toEqual(lengths)
})

import { expect, test } from 'vitest'
import { whyNotPublic } from './public-address'

const reason = (address) => whyNotPublic(new URL(address))?.code

test.each([
  'localhost',
  'LOCALHOST.',
  'app.localhost',
  'nas',
  'printer.local',
  'db.internal',
  'router.home.arpa',
  '127.0.0.1',
  '127.1',
  '2130706433',
  '0.0.0.0',
  '10.1.2.3',
  '100.64.0.1',
  '169.254.1.1',
  '172.31.0.1',
  '192.168.1.1',
  '[::1]',
  '[::]',
  '[::ffff:10.0.0.1]',
  '[fd00::1]',
  '[fe80::1]',
])('%s is not public', (host) => {
  expect(reason(`https://${host}/mcp`)).toBe('provider-run-private')
})

test.each(['tools.example', 'local.example:8443', '203.0.113.7', '[2001:db8::1]'])(
  '%s will do, over HTTPS only',
  (host) => {
    expect(reason(`https://${host}/mcp`)).toBeUndefined()
    expect(reason(`http://${host}/mcp`)).toBe('provider-run-insecure')
  },
)

// Nothing here opens a socket.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createGuard, isPublic } from './addresses'

test.for(
  `0.0.0.0 127.9.9.9 10.0.0.1 172.31.0.1 192.168.1.1 169.254.0.1 100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255
  :: ::1 fe80::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1 ::7f00:1 ::ffff:7f00:1 ::ffff:0:a00:1 2002:7f00:1:: 2001::1 64:ff9b:1::1`.split(
    /\s+/,
  ),
)('%s is not public', (address) => expect(isPublic(address)).toBe(false))

test.for(['1.2.3.4', '172.32.0.1', '2400:3200::1'])('%s is public', (address) =>
  expect(isPublic(address)).toBe(true),
)

test('an IPv4 address inside an IPv6 one counts as itself', () => {
  fc.assert(
    fc.property(fc.ipV4(), fc.constantFrom('::ffff:', '64:ff9b::'), (address, prefix) => {
      expect(isPublic(prefix + address)).toBe(isPublic(address))
    }),
  )
})

test('one private address among those of a name refuses it', async () => {
  const guard = createGuard(async () => [
    { address: '1.2.3.4', family: 4 },
    { address: 'fd00::1', family: 6 },
  ])
  await expect(guard('mixed.test')).rejects.toThrow('mixed.test (fd00::1) is a private or local address')
})

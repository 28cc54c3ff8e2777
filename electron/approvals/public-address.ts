import { BlockList, isIP } from 'node:net'
import type { Problem } from '@shared/problem'

const reserved = new BlockList()
const ranges = {
  ipv4: '0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16 198.18.0.0/15 224.0.0.0/3',
  ipv6: '::/96 fc00::/7 fe80::/9 ff00::/8',
}
for (const family of ['ipv4', 'ipv6'] as const) {
  for (const [network = '', prefix] of ranges[family].split(' ').map((range) => range.split('/')))
    reserved.addSubnet(network, Number(prefix), family)
}

const privateName = /^[^.]*$|\.(localhost|local|localdomain|internal|intranet|lan|home|corp|home\.arpa)$/

/** Why a provider should not be given this address. Names are judged as written: the provider resolves them. */
export function whyNotPublic({ protocol, hostname }: URL): Problem | undefined {
  const host = hostname.replace(/^\[|\]$|\.+$/g, '')
  const version = isIP(host)
  const isPrivate = version ? reserved.check(host, version === 4 ? 'ipv4' : 'ipv6') : privateName.test(host)
  if (isPrivate) return { code: 'provider-run-private', values: { host } }
  return protocol === 'https:' ? undefined : { code: 'provider-run-insecure' }
}

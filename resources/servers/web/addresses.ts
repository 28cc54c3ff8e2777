import type { LookupAddress } from 'node:dns'
import { lookup } from 'node:dns/promises'
import { isIP } from 'node:net'
import ipaddr from 'ipaddr.js'

const GLOBAL_IPV6 = ipaddr.IPv6.parseCIDR('2000::/3')
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96')

export function isPublic(address: string): boolean {
  const parsed = ipaddr.process(address)
  if (!(parsed instanceof ipaddr.IPv6)) return parsed.range() === 'unicast'
  // On a network with only IPv6, every IPv4 site has an address of this form.
  if (parsed.match(NAT64)) return isPublic(parsed.toByteArray().slice(-4).join('.'))
  return parsed.match(GLOBAL_IPV6) && parsed.range() === 'unicast'
}

/** Gives the only addresses at which a host may be reached, or throws. */
export type Guard = (host: string) => Promise<LookupAddress[]>

export function createGuard(
  resolve: Guard = (host) => lookup(host, { all: true, order: 'ipv4first' }),
  isAllowed = isPublic,
): Guard {
  return async (host) => {
    const addresses = isIP(host) ? [{ address: host, family: isIP(host) }] : await resolve(host)
    const refused = addresses.find(({ address }) => !isAllowed(address))?.address
    if (!refused) return addresses
    const aside = /^198\.1[89]\./.test(refused)
      ? ' A proxy in fake-IP mode gives every site such an address.'
      : ''
    throw new Error(
      `${host === refused ? host : `${host} (${refused})`} is a private or local address.${aside} The user can allow these under Servers > Browse > Built in > Web fetch.`,
    )
  }
}

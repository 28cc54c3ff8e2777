import { unescape } from 'node:querystring'
import type { Preferences, Settings } from '@shared/settings'
import { MASK } from './mask'
import { findPlainSecrets } from './plain-secrets'
import { keysOf } from './provider-secrets'

const PASSWORD = /(?<=^\w+:\/\/[^/:]*:)[^/]+(?=@)/

type Addresses = Pick<Preferences, 'proxy' | 'npmMirror' | 'pypiMirror'>

const passwordIn = (address = '') => PASSWORD.exec(address)?.[0]

const addressesOf = ({ proxy, npmMirror, pypiMirror }: Addresses) => ({
  proxy: proxy?.mode === 'custom' ? proxy.url : undefined,
  npmMirror,
  pypiMirror,
})

function mapAddresses<Given extends Addresses>(
  given: Given,
  change: (address: string, name: keyof Addresses) => string,
): Given {
  const { proxy, npmMirror, pypiMirror } = addressesOf(given)
  return {
    ...given,
    ...(proxy && { proxy: { mode: 'custom', url: change(proxy, 'proxy') } }),
    ...(npmMirror && { npmMirror: change(npmMirror, 'npmMirror') }),
    ...(pypiMirror && { pypiMirror: change(pypiMirror, 'pypiMirror') }),
  }
}

export const hidePasswords = <Given extends Addresses>(given: Given) =>
  mapAddresses(given, (address) => address.replace(PASSWORD, MASK))

/** Puts the saved password back into each address that was edited with it hidden. */
export const keepPasswords = (edited: Preferences, saved: Addresses) =>
  mapAddresses(edited, (address, name) =>
    address.replace(PASSWORD, (typed) => (typed === MASK && passwordIn(addressesOf(saved)[name])) || typed),
  )

/** The secrets that are written out in the settings, and the passwords of the environment's proxies. */
export function settingsSecrets(settings: Settings, environment = process.env): string[] {
  const keys = Object.values(settings.providers).flatMap((provider) => {
    const { baseUrl: url, headers } = provider
    const written = findPlainSecrets({ transport: 'http', enabled: false, url, headers })
    return [...keysOf(provider).filter((key) => !key.includes('${')), ...written.map(({ value }) => value)]
  })
  const proxies = Object.entries(environment).flatMap(([name, value]) => (/_proxy$/i.test(name) ? value : []))
  const passwords = [...Object.values(addressesOf(settings)), ...proxies].flatMap(
    (address) => passwordIn(address) ?? [],
  )
  return [...keys, ...passwords, ...passwords.map((password) => unescape(password))]
}

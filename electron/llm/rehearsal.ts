import type { Provider } from '@shared/provider'
import { giveWay } from '../plumbing/pace'
import { adapters } from './ask'
import { createModels } from './models'

/**
 * Makes a request that is cancelled before it leaves, so that the SDK is loaded, its code compiled and a network
 * session open. It is given no key or header, as reading one could make the keychain ask.
 */
export async function rehearse({ api, baseUrl }: Provider, model: string, send: typeof fetch) {
  await giveWay()
  await adapters[api]()
  await giveWay()
  const models = createModels({
    fetch: (address, request) => send(address, { ...request, signal: AbortSignal.abort() }),
    expand: async (text) => text,
  })
  await models.test({ api, baseUrl, models: [] }, model, new AbortController().signal).catch(() => {})
}

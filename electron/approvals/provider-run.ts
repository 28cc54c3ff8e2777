import { ProblemError } from '@shared/problem'
import type { RemoteServer } from '../llm/stream'
import type { Servers } from '../mcp/servers'
import { offerServer, publicEntry, type OfferPorts } from './provider-offer'

interface Ports extends OfferPorts {
  servers: Pick<Servers, 'get'>
}

export type ProviderRun = ReturnType<typeof createProviderRun>

/** Servers that the model's provider calls itself. */
export function createProviderRun(ports: Ports) {
  const { servers } = ports

  return {
    /** The address that the person would be choosing. Rejects with why there is no such choice. */
    async addressOf(name: string): Promise<string> {
      const server = servers.get(name)
      if (!server) throw new ProblemError({ code: 'server-gone', values: { server: name } })
      return (await publicEntry(ports, server.entry)).address
    },

    /** One that cannot be handed over runs here, where its fault is reported. */
    async offer(names: string[]): Promise<RemoteServer[]> {
      const known = names.flatMap((name) => servers.get(name) ?? [])
      const offers = await Promise.allSettled(known.map((server) => offerServer(ports, server)))
      return offers.flatMap((offer) => (offer.status === 'fulfilled' && offer.value) || [])
    },
  }
}

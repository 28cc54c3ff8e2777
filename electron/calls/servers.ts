import type { Handlers } from '@shared/ipc/call'
import type { serverCalls } from '@shared/ipc/servers'
import type { Servers } from '../mcp/servers'

export function serverHandlers({ servers }: { servers: Servers }): Handlers<typeof serverCalls> {
  return {
    'servers.restart': (name) => servers.get(name)?.restart(),
    'servers.log': ({ name, after }) => servers.get(name)?.log(after) ?? [],
  }
}

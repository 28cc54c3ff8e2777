import type { Handlers } from '@shared/ipc/call'
import type { serverCalls } from '@shared/ipc/servers'
import type { Servers } from '../mcp/servers'
import { serverEditHandlers, type EditPorts } from './server-edits'
import { serverTextHandlers, type TextPorts } from './server-texts'

type Ports = EditPorts & TextPorts & { servers: Servers }

export function serverHandlers(ports: Ports): Handlers<typeof serverCalls> {
  const { servers } = ports
  return {
    ...serverEditHandlers(ports),
    ...serverTextHandlers(ports),
    'servers.restart': (name) => servers.get(name)?.restart(),
    'servers.cancelStart': (name) => servers.get(name)?.cancelStart(),
    'servers.log': ({ name, after }) => servers.get(name)?.log(after) ?? [],
  }
}

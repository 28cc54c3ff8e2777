import type { Handlers } from '@shared/ipc/call'
import type { contract } from '@shared/ipc/contract'
import { aboutHandlers } from './about'
import { appHandlers } from './app'
import { approvalHandlers } from './approvals'
import { attachmentHandlers } from './attachments'
import { builtInHandlers } from './built-in'
import { chatHandlers } from './chat'
import { inspectorHandlers } from './inspector'
import { installHandlers } from './install'
import { mcpAppHandlers } from './mcp-apps'
import { mediaHandlers } from './media'
import { protocolHandlers } from './protocol'
import { providerHandlers } from './providers'
import { recoveryHandlers } from './recovery'
import { searchHandlers } from './search'
import { serverHandlers } from './servers'
import { signInHandlers } from './sign-in'
import { toolHandlers } from './tools'
import { transferHandlers } from './transfer'

const factories = [
  aboutHandlers,
  appHandlers,
  approvalHandlers,
  attachmentHandlers,
  builtInHandlers,
  chatHandlers,
  inspectorHandlers,
  installHandlers,
  mcpAppHandlers,
  mediaHandlers,
  protocolHandlers,
  providerHandlers,
  recoveryHandlers,
  searchHandlers,
  serverHandlers,
  signInHandlers,
  toolHandlers,
  transferHandlers,
] as const

type Factory = (typeof factories)[number]

/** The type that satisfies every member of a union. */
type Every<Union> = (Union extends unknown ? (member: Union) => void : never) extends (all: infer All) => void
  ? All
  : never

/** Each factory declares the ports that it needs, and the compiler checks that together they cover the contract. */
export function allHandlers(ports: Every<Parameters<Factory>[0]>): Handlers<typeof contract> {
  return Object.assign({}, ...factories.map((factory) => factory(ports))) as Every<ReturnType<Factory>>
}

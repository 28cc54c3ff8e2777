import { z } from 'zod'
import type { Listing, PromptMessage } from '../catalog'
import type { ToolOutput } from '../message'
import { serverOptionsSchema } from '../settings'
import { call } from './call'

const server = z.string()
const values = z.record(z.string(), z.string())
/** Lets `catalog.stop` end the request. */
const requestId = z.uuid().optional()

export const protocolCalls = {
  /** Like every request here, it starts a server that is asleep. */
  'catalog.list': call(z.object({ server, of: z.enum(['resources', 'prompts']) })).returns<Listing>(),
  /** Suggests values for the parameter `name` of a template or a prompt. */
  'catalog.complete': call(
    z.object({ server, kind: z.enum(['template', 'prompt']), id: z.string(), name: z.string(), values }),
  ).returns<string[]>(),
  'catalog.stop': call(z.uuid()).returns(),
  /** With `values`, `uri` is a template for them to fill. */
  'resources.read': call(
    z.object({ server, uri: z.string(), values: values.optional(), requestId }),
  ).returns<ToolOutput>(),
  'resources.subscribe': call(z.object({ server, uri: z.string(), on: z.boolean() })).returns(),
  'prompts.get': call(z.object({ server, name: z.string(), values, requestId })).returns<PromptMessage[]>(),
  /** Changes the given choices, and ties them all to the server as it is now set up. */
  'servers.setOptions': call(z.object({ server, options: serverOptionsSchema })).returns(),
  /** The address that `runByProvider` would name. Fails with why the server cannot be given to a provider. */
  'servers.providerAddress': call(server).returns<string>(),
  'servers.chooseFolders': call(z.undefined()).returns<string[]>(),
  /** The first of these icons that is safe to show, as a `data:` address. */
  'servers.icon': call(z.object({ server, sources: z.array(z.string()).max(8) })).returns<
    string | undefined
  >(),
}

import { z } from 'zod'
import { providerDraftSchema } from '../provider'
import { providerIdSchema } from '../settings'
import { call } from './call'

export interface LocalServer {
  preset: string
  baseUrl: string
  models: string[]
}

export const providerCalls = {
  'providers.save': call(z.object({ id: providerIdSchema, draft: providerDraftSchema })).returns(),
  'providers.remove': call(z.string()).returns(),
  'providers.list': call(providerDraftSchema).returns<string[]>(),
  'providers.test': call(z.object({ draft: providerDraftSchema, model: z.string() })).returns(),
  'providers.findLocal': call(z.void()).returns<LocalServer[]>(),
  /** The places of the keys, and the names of the headers, whose stored value is gone. */
  'providers.forgotten': call(z.string()).returns<(number | string)[]>(),
}

import { z } from 'zod'
import type { LogLine } from '../server'
import { call } from './call'

export const serverCalls = {
  'servers.restart': call(z.string()).returns(),
  'servers.log': call(z.object({ name: z.string(), after: z.number().optional() })).returns<LogLine[]>(),
}

import { z } from 'zod'
import type { Recording } from '../frame'
import { call } from './call'

export interface GivenToModel {
  isError: boolean
  content: ({ type: 'text'; text: string } | { type: 'image' | 'audio'; mimeType: string; data: string })[]
}

const content = z.union([z.object({ blob: z.string() }), z.object({ text: z.string() })])

export type Content = z.infer<typeof content>

export const inspectorCalls = {
  /** Takes a call's id. Gives nothing when no frame of it is kept. */
  'inspector.frames': call(z.string()).returns<Recording | undefined>(),
  /** Takes the id of a call in the open chat. Gives nothing until the call has ended. */
  'inspector.given': call(z.string()).returns<GivenToModel | undefined>(),
  'inspector.wire': call(z.object({ server: z.string(), after: z.number() })).returns<Recording>(),
  'inspector.clear': call(z.string()).returns(),
  /** Asks where to save. `name` may be any address: its last part is offered as the file's name. */
  'inspector.save': call(z.object({ name: z.string(), content })).returns<string | undefined>(),
}

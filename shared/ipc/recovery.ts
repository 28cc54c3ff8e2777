import { z } from 'zod'
import type { Obstacle } from '../storage'
import { call } from './call'

/** These are answered also when the data folder cannot be opened. */
export const startCalls = {
  /** Gives nothing if the app has started. A repair counts as an obstacle unless told to wait for it. */
  'start.obstacle': call(z.object({ waitsForRepair: z.boolean() })).returns<Obstacle | undefined>(),
  'start.again': call(z.void()).returns(),
}

export const recoveryCalls = {
  /** Whether a migration left a copy of the database. */
  'recovery.hasCopy': call(z.void()).returns<boolean>(),
  'recovery.showKept': call(z.void()).returns(),
  'recovery.dismiss': call(z.void()).returns(),
}

import { z } from 'zod'
import { call } from './call'

export const builtInCalls = {
  /** Gives the path of a SQLite database, unless the person chose none. */
  'builtIn.chooseDatabase': call(z.void()).returns<string | undefined>(),
}

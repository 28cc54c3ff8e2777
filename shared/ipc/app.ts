import { z } from 'zod'
import { preferencesSchema } from '../settings'
import { call } from './call'

export const appCalls = {
  'app.sync': call(z.void()).returns(),
  /** Servers start after this, so that they never hold up the window. */
  'app.drawn': call(z.void()).returns(),
  'app.openLink': call(z.string()).returns(),
  'app.dataFolder': call(z.void()).returns<string>(),
  /** A key set to `undefined` is removed from the file. */
  'settings.update': call(preferencesSchema).returns(),
  /** Where secrets go, until quit, on a system with no keychain. */
  'secrets.keepIn': call(z.enum(['memory', 'file'])).returns(),
}

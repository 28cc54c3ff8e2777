import { z } from 'zod'
import { call } from './call'

export const aboutCalls = {
  'about.version': call(z.void()).returns<string>(),
  'about.copyDiagnostics': call(z.void()).returns(),
  'about.showLog': call(z.void()).returns(),
}

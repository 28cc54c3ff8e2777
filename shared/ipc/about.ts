import { z } from 'zod'
import { call } from './call'

export interface Release {
  version: string
  /** Its page. */
  url: string
}

export interface Build {
  version: string
  /** Where it asks for the latest release, if it was given anywhere. */
  feedHost?: string
}

export const aboutCalls = {
  'about.build': call(z.void()).returns<Build>(),
  'about.findNewer': call(z.void()).returns<Release | undefined>(),
  'about.copyDiagnostics': call(z.void()).returns(),
  'about.showLog': call(z.void()).returns(),
}

import { z } from 'zod'
import { call } from './call'

/** Consent covered one host, so a redirect to another is handed back to be asked about. */
type FetchedImage = { kind: 'image'; dataUrl: string } | { kind: 'moved'; url: string }

export const mediaCalls = {
  'media.fetchImage': call(z.string()).returns<FetchedImage>(),
  /** Takes a `data:` address or one from `blobUrl`, and asks where to save it. */
  'media.saveImage': call(z.string()).returns(),
}

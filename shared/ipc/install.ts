import { z } from 'zod'
import type { Installed, InstallPreview, ListingPage, Offer } from '../install'
import { call } from './call'

const text = z.string().max(10_000)
const filledIn = z.object({ id: text, answers: z.record(text, z.array(text).max(100)) })

const offerSource = z.discriminatedUnion('from', [
  z.object({ from: z.literal('file'), bytes: z.instanceof(Uint8Array) }),
  z.object({ from: z.literal('opened') }),
  z.object({ from: z.literal('registry'), address: text, name: text, version: text, way: z.int().min(0) }),
  z.object({ from: z.enum(['current', 'previous', 'latest']), name: text }),
])

export type OfferSource = z.infer<typeof offerSource>

export const installCalls = {
  /** There is one offer at a time: this ends the last. */
  'install.open': call(offerSource).returns<Offer>(),
  'install.close': call(z.void()).returns(),
  'install.preview': call(filledIn).returns<InstallPreview>(),
  /** An update answers once the new version has started, and is taken back if it does not. */
  'install.confirm': call(filledIn.extend({ name: text })).returns(),
  'install.list': call(z.void()).returns<Installed[]>(),
  'install.uninstall': call(text).returns(),
  /** Deletes the files and answers of entries that are gone for good. */
  'install.tidy': call(z.void()).returns(),
  'install.choosePath': call(z.enum(['file', 'folder'])).returns<string | undefined>(),
  'registry.search': call(
    z.object({ address: text, query: text, cursor: text.optional() }),
  ).returns<ListingPage>(),
  /** Gives the version that the entry's registry has, if it is newer. */
  'registry.findNewer': call(text).returns<string | undefined>(),
}

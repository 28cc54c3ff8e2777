import { z } from 'zod'
import type { Diagnostic, HostConfig, ImportPreview } from '../config'
import type { LogLine } from '../server'
import { serverEntrySchema } from '../server-entry'
import { call } from './call'

const name = z.string()

const entrySave = z.object({
  name,
  entry: serverEntrySchema,
  previous: z.object({ name, entry: serverEntrySchema.optional() }).optional(),
})

export const serverEditCalls = {
  /** Secrets in the entry go to the keychain. */
  'servers.save': call(entrySave).returns(),
  /** Saves all or none. `answers` fill in placeholders. */
  'servers.import': call(
    z.array(
      entrySave.extend({ answers: z.array(z.object({ name, value: z.string(), secret: z.boolean() })) }),
    ),
  ).returns(),
  'servers.moveSecrets': call(z.array(name)).returns(),
  'servers.setEnabled': call(z.object({ name, enabled: z.boolean() })).returns(),
  'servers.offerTools': call(z.object({ name, tools: z.array(name), offered: z.boolean() })).returns(),
  /** Gives the id by which the removal can be undone. */
  'servers.remove': call(name).returns<string>(),
  'servers.undoRemoval': call(z.string()).returns(),
  /** Gives up undoing a removal, and deletes the secrets that edits have left unused. */
  'servers.tidy': call(z.string().optional()).returns(),
  'servers.saveText': call(z.object({ text: z.string(), revision: z.string() })).returns(),
}

export const serverTextCalls = {
  'servers.checkText': call(z.string()).returns<Diagnostic[]>(),
  'servers.splitCommand': call(z.string()).returns<string[]>(),
  'servers.export': call(z.array(name)).returns<string>(),
  /** Gives the path, unless the person chose none. */
  'servers.exportToFile': call(z.array(name)).returns<string | undefined>(),
  'import.findHosts': call(z.void()).returns<HostConfig[]>(),
  'import.preview': call(z.union([z.string(), z.instanceof(Uint8Array)])).returns<ImportPreview>(),
  /** Takes only a path that `import.findHosts` gave. */
  'import.previewHost': call(z.string()).returns<ImportPreview>(),
}

export const serverCalls = {
  ...serverEditCalls,
  ...serverTextCalls,
  'servers.restart': call(name).returns(),
  'servers.cancelStart': call(name).returns(),
  'servers.log': call(z.object({ name, after: z.number().optional() })).returns<LogLine[]>(),
}

import { z } from 'zod'
import {
  SHORTEST_PASSPHRASE,
  type BackupView,
  type StoredBackup,
  type Transcript,
  type TransferPreview,
  type TransferProgress,
} from '../transfer'
import { call } from './call'

export const backupPlaceSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('folder'), path: z.string() }),
  z.object({ kind: z.literal('webdav'), url: z.string(), user: z.string() }),
])

export const scheduleSchema = z.object({
  everyHours: z.number().min(0).max(8760).default(0),
  keep: z.int().min(1).max(1000).default(10),
})

export const transferCalls = {
  'transfer.transcript': call(z.string()).returns<Transcript>(),
  /** Asks where to save, and gives the path. Without `text` it writes the chat as JSON. */
  'transfer.exportChat': call(
    z.object({ chatId: z.string(), extension: z.enum(['md', 'html', 'json']), text: z.string().optional() }),
  ).returns<string | undefined>(),

  /** Reads a file that the person picks, a named backup from the backup place, or a migration's copy. It changes nothing. */
  'transfer.open': call(z.object({ backup: z.string().optional(), copy: z.boolean().optional() })).returns<
    TransferPreview | undefined
  >(),
  /** Reads the open backup again, with its passphrase. */
  'transfer.unlock': call(z.string().min(1)).returns<TransferPreview>(),
  'transfer.apply': call(
    z.object({ providers: z.array(z.string()), servers: z.array(z.string()) }),
  ).returns(),
  'transfer.progress': call(z.void()).returns<TransferProgress | undefined>(),
  /** Stops whatever is running, and lets go of the open file. */
  'transfer.cancel': call(z.void()).returns(),

  'backup.view': call(z.void()).returns<BackupView>(),
  /** A secret that is missing stays as it is, and an empty one is removed. */
  'backup.save': call(
    scheduleSchema.extend({
      place: backupPlaceSchema.optional(),
      password: z.string().optional(),
      passphrase: z.union([z.literal(''), z.string().min(SHORTEST_PASSPHRASE)]).optional(),
    }),
  ).returns(),
  'backup.chooseFolder': call(z.void()).returns<string | undefined>(),
  'backup.now': call(z.void()).returns(),
  'backup.toFile': call(z.void()).returns<string | undefined>(),
  'backup.list': call(z.void()).returns<StoredBackup[]>(),
}

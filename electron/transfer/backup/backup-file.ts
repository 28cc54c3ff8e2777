import { randomBytes } from 'node:crypto'
import { isAbsolute, join } from 'node:path'
import { z } from 'zod'
import type { Input } from '@shared/ipc/contract'
import { backupPlaceSchema, scheduleSchema } from '@shared/ipc/transfer'
import { ProblemError, toProblem, type Problem } from '@shared/problem'
import { parseAddress } from '@shared/request-url'
import type { BackupPlace, BackupView } from '@shared/transfer'
import { secretIds } from '../../config/secrets'
import { readTextFile } from '../../config/text-file'
import { BACKUP_FILE, removeUnusedSecrets, type SecretUsers } from '../../config/unused-secrets'
import { writeTextFile } from '../../config/watched-file'
import { takeTurns } from '../../plumbing/take-turns'

const fileSchema = scheduleSchema.extend({
  place: backupPlaceSchema.optional(),
  /** Both are `${secret:id}`. */
  password: z.string().optional(),
  passphrase: z.string().optional(),
  /** Ends the names of this computer's backups, which are the only ones that it ever deletes. */
  device: z
    .string()
    .regex(/^[\da-f]{8}$/)
    .default(() => randomBytes(4).toString('hex')),
  lastAt: z.number().optional(),
})

export type BackupSettings = z.infer<typeof fileSchema>

function tidyPlace(place: BackupPlace): BackupPlace {
  if (place.kind === 'folder') {
    if (!isAbsolute(place.path))
      throw new ProblemError({ code: 'backup-folder', values: { path: place.path } })
    return place
  }
  const address = parseAddress(place.url)
  if (!address || address.search) throw new ProblemError({ code: 'webdav-address' })
  return { ...place, url: address.href.replace(/\/*$/, '/'), user: place.user.trim() }
}

const originOf = (place?: BackupPlace) => (place?.kind === 'webdav' ? new URL(place.url).origin : undefined)

export type BackupFile = ReturnType<typeof openBackupFile>

/** `backup.json`, read afresh each time, so that it can be edited by hand. */
export function openBackupFile(ports: SecretUsers) {
  const { home, secrets } = ports
  const path = join(home, BACKUP_FILE)
  let problem: Problem | undefined
  const inTurn = takeTurns()

  function read(): BackupSettings {
    try {
      const settings = fileSchema.parse(JSON.parse(readTextFile(path) ?? '{}'))
      return { ...settings, place: settings.place && tidyPlace(settings.place) }
    } catch (error) {
      const detail = error instanceof z.ZodError ? z.prettifyError(error) : undefined
      throw new ProblemError({ code: 'backup-settings', values: { path }, detail })
    }
  }

  function edit(change: (settings: BackupSettings) => BackupSettings | Promise<BackupSettings>) {
    return inTurn(async () => {
      const before = read()
      const after = await change(before)
      try {
        await writeTextFile(path, JSON.stringify(after, null, 2))
      } finally {
        await removeUnusedSecrets(ports, secretIds(JSON.stringify([before, after])))
      }
      return after
    })
  }

  const keep = async (typed: string | undefined, stored?: string) =>
    typed === undefined ? stored : (typed && (await secrets.store(typed))) || undefined

  return {
    read,
    edit,
    setFailure: (error?: unknown) => void (problem = error === undefined ? undefined : toProblem(error)),
    view(): BackupView {
      const { password, passphrase, device: _, ...shown } = read()
      return { ...shown, hasPassword: Boolean(password), hasPassphrase: Boolean(passphrase), problem }
    },
    async save({ password, passphrase, ...change }: Input<'backup.save'>) {
      const place = change.place && tidyPlace(change.place)
      await edit(async (before) => ({
        ...before,
        ...change,
        place,
        // A password is for the server that it was typed for.
        password: await keep(
          password,
          originOf(place) === originOf(before.place) ? before.password : undefined,
        ),
        passphrase: await keep(passphrase, before.passphrase),
        lastAt: JSON.stringify(place) === JSON.stringify(before.place) ? before.lastAt : undefined,
      }))
      problem = undefined
    },
    /** A missing one is a failure: a backup must not quietly lose its secrets. */
    async reveal(reference: string | undefined) {
      const [id] = secretIds(reference ?? '')
      const value = id ? await secrets.get(id) : reference
      if (id && value === undefined) throw new ProblemError({ code: 'backup-secret-gone' })
      return value
    },
  }
}

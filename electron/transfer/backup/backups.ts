import { ProblemError } from '@shared/problem'
import type { StoredBackup } from '@shared/transfer'
import type { Job } from '../job'
import type { TransferPorts } from '../ports'
import { makeScratch } from '../scratch'
import type { BackupFile } from './backup-file'
import { backupName, BACKUP_NAME } from './schedule'
import { folderShelf, type Shelf } from './shelf'
import { webDavShelf } from './webdav'
import { PARTIAL, writeBackup } from './write-backup'

export async function openShelf(
  ports: TransferPorts,
  file: BackupFile,
  job: Job,
  cleanUp: AsyncDisposableStack,
) {
  const { place, password } = file.read()
  if (!place) throw new ProblemError({ code: 'backup-no-place' })
  if (place.kind === 'folder') return folderShelf(place.path)
  const account = { ...place, password: (await file.reveal(password)) ?? '' }
  ports.masker.remember(account.password)
  return webDavShelf(account, ports, job, () => makeScratch(ports.home, cleanUp))
}

/** Newest first. */
export const listBackups = async (shelf: Shelf) => backupsAmong(await shelf.list())

function backupsAmong(files: StoredBackup[]) {
  return files
    .filter(({ name }) => BACKUP_NAME.test(name))
    .sort((one, other) => (one.name < other.name ? 1 : -1))
}

export async function backUpToFile(ports: TransferPorts, file: BackupFile, path: string, job: Job) {
  await writeBackup(ports, path, await file.reveal(file.read().passphrase), job)
}

/** Old backups go only after the new one is safely there. */
export async function backUpToShelf(ports: TransferPorts, file: BackupFile, job: Job) {
  await using cleanUp = new AsyncDisposableStack()
  const shelf = await openShelf(ports, file, job, cleanUp)
  const { device, keep } = await file.edit((settings) => settings)
  const now = Date.now()
  const name = backupName(now, device)
  const files = await shelf.list()
  // Left by a backup that was killed.
  for (const cut of files.filter((other) => other.name.endsWith(`-${device}.zip${PARTIAL}`)))
    await shelf.remove(cut.name)
  const older = backupsAmong(files).filter((other) => other.name.endsWith(`-${device}.zip`))
  await shelf.put(name, (path) => backUpToFile(ports, file, path, job))
  await file.edit((settings) => ({ ...settings, lastAt: now }))
  file.setFailure()
  for (const old of older.filter((other) => other.name !== name).slice(keep - 1)) await shelf.remove(old.name)
}

import type { Handlers } from '@shared/ipc/call'
import type { transferCalls } from '@shared/ipc/transfer'
import { ProblemError } from '@shared/problem'
import { newestCopy } from '../store/migrate'
import { openBackupFile } from '../transfer/backup/backup-file'
import { BACKUP_NAME, backupName, startSchedule } from '../transfer/backup/schedule'
import type { PendingImport } from '../transfer/import/pending-import'
import { createJob, type Job } from '../transfer/job'
import { createJobSlot } from '../transfer/job-slot'
import type { TransferPorts } from '../transfer/ports'
import { clearScratch } from '../transfer/scratch'
import { saveFile } from './save-file'

interface Ports extends TransferPorts {
  log(error: unknown): void
  chooseSavePath(name: string): Promise<string | undefined>
  chooseOpenPath(options: { kind: 'file' | 'folder' }): Promise<string | undefined>
}

const loadBackups = () => import('../transfer/backup/backups')

/** A name that every system takes. */
function fileNameFor(title: string): string {
  const words = title.replace(/[\p{C}\s<>:"/\\|?*]+/gu, ' ').replace(/^[. ]+/, '')
  const name = Array.from(words).slice(0, 60).join('').trim()
  return /^((con|prn|aux|nul|com\d|lpt\d)(\.|$)|$)/i.test(name) ? `chat ${name}`.trim() : name
}

export function transferHandlers(ports: Ports): Handlers<typeof transferCalls> {
  const file = openBackupFile(ports)
  const slot = createJobSlot(ports.closing)
  const openReadOut = async () => (await import('../transfer/read-out')).openReadOut(ports)
  let opened: { path: string; pending: PendingImport; download: AsyncDisposableStack } | undefined

  async function release() {
    const last = opened
    opened = undefined
    await last?.pending.close()
    await last?.download.disposeAsync()
  }

  function current() {
    if (!opened) throw new ProblemError({ code: 'transfer-cancelled' })
    return opened
  }

  async function prepare(path: string, passphrase: string | undefined, job: Job) {
    return (await import('../transfer/import/pending-import')).prepareImport(ports, path, passphrase, job)
  }

  const backUp = () =>
    slot.run('packing', async (job) => (await loadBackups()).backUpToShelf(ports, file, job))

  // Only the window that owns the data folder opens a chat. The command line never does.
  const unsubscribe = ports.hub.subscribe((update) => {
    if (!('event' in update) || update.event.type !== 'chat-opened') return
    unsubscribe()
    clearScratch(ports.home).catch(ports.log)
    // A backup of what was rescued would push out the one that is whole.
    const isBusy = () => Boolean(slot.progress() ?? ports.hub.state.storage.repair)
    startSchedule({ file, backUp, isBusy, closing: ports.closing })
  })
  ports.closing.addEventListener('abort', () => void slot.run('reading', release).catch(() => {}))

  return {
    'transfer.transcript': async (chatId) => (await openReadOut()).transcript(chatId),
    async 'transfer.exportChat'({ chatId, extension, text }) {
      const readOut = await openReadOut()
      const path = await ports.chooseSavePath(
        `${fileNameFor(readOut.chat(chatId)?.title ?? '')}.${extension}`,
      )
      if (!path) return undefined
      const content =
        text ?? JSON.stringify(await readOut.chatFile(chatId, createJob(ports.closing, 'packing')), null, 2)
      await saveFile(path, content)
      return path
    },

    async 'transfer.open'({ backup, copy }) {
      const chosen = copy
        ? newestCopy(ports.databasePath)
        : (backup ?? (await ports.chooseOpenPath({ kind: 'file' })))
      if (!chosen) return undefined
      if (backup && !BACKUP_NAME.test(backup)) throw new ProblemError({ code: 'input-invalid' })
      return slot.run(backup ? 'downloading' : 'reading', async (job) => {
        await release()
        await using download = new AsyncDisposableStack()
        const shelf = backup && (await (await loadBackups()).openShelf(ports, file, job, download))
        const path = shelf ? await shelf.get(chosen) : chosen
        const pending = await prepare(path, undefined, job)
        opened = { path, pending, download: download.move() }
        return pending.preview
      })
    },
    'transfer.unlock': (passphrase) =>
      slot.run('reading', async (job) => {
        const held = current()
        const locked = held.pending
        held.pending = await prepare(held.path, passphrase, job)
        await locked.close()
        return held.pending.preview
      }),
    'transfer.apply': (choice) =>
      slot.run('importing', async (job) => {
        await current().pending.apply(choice, job)
        await release()
      }),
    'transfer.progress': slot.progress,
    'transfer.cancel': () => slot.run('reading', release),

    'backup.view': file.view,
    'backup.save': file.save,
    'backup.chooseFolder': () => ports.chooseOpenPath({ kind: 'folder' }),
    'backup.now': backUp,
    async 'backup.toFile'() {
      const path = await ports.chooseSavePath(backupName(Date.now()))
      if (path)
        await slot.run('packing', async (job) => (await loadBackups()).backUpToFile(ports, file, path, job))
      return path
    },
    'backup.list': () =>
      slot.run('downloading', async (job) => {
        const { openShelf, listBackups } = await loadBackups()
        await using cleanUp = new AsyncDisposableStack()
        return await listBackups(await openShelf(ports, file, job, cleanUp))
      }),
  }
}

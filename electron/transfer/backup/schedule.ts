import { toProblem } from '@shared/problem'
import type { BackupFile, BackupSettings } from './backup-file'

const HOUR = 3_600_000
const CHECK_EVERY = 60_000
const RETRY_AFTER = HOUR / 2

export const BACKUP_NAME = /^parley-[\w-]+\.zip$/

/** In UTC, so that names sort by age wherever they were written. */
export function backupName(at: number, device?: string): string {
  const stamp = new Date(at).toISOString().replace(/[-:]|\.\d+/g, '')
  return `parley-${stamp}${device ? `-${device}` : ''}.zip`
}

/** A time in the future means that the clock was put back, and holds nothing up. */
function isDue({ place, everyHours, lastAt }: BackupSettings, now: number, failedAt?: number): boolean {
  const isWithin = (span: number, at?: number) => at !== undefined && at <= now && now - at < span
  return (
    Boolean(place && everyHours) && !isWithin(everyHours * HOUR, lastAt) && !isWithin(RETRY_AFTER, failedAt)
  )
}

interface Parts {
  file: BackupFile
  backUp(): Promise<void>
  isBusy(): boolean
  closing: AbortSignal
}

/** It looks at the clock each minute, where one long timer would be put off by every sleep. */
export function startSchedule({ file, backUp, isBusy, closing }: Parts) {
  let failedAt: number | undefined

  async function check() {
    try {
      if (!isBusy() && isDue(file.read(), Date.now(), failedAt)) await backUp()
    } catch (error) {
      if (toProblem(error).code === 'transfer-cancelled') return
      failedAt = Date.now()
      file.setFailure(error)
    }
  }

  const timer = setInterval(() => void check(), CHECK_EVERY).unref()
  closing.addEventListener('abort', () => clearInterval(timer))
}

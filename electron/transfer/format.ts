import { z } from 'zod'
import { ProblemError } from '@shared/problem'

export const CHAT_FORMAT = { format: 'parley-chat', version: 1 }
export const BACKUP_FORMAT = { format: 'parley-backup', version: 1 }

const headerSchema = z.object({ format: z.string(), version: z.int().positive(), app: z.string().catch('?') })

export function checkFormat(header: unknown, known: typeof CHAT_FORMAT) {
  const { data } = headerSchema.safeParse(header)
  if (data?.format !== known.format) throw new ProblemError({ code: 'transfer-unknown' })
  if (data.version > known.version)
    throw new ProblemError({ code: 'transfer-newer', values: { ...data, known: known.version } })
}

export const isBlobKey = (key: string) => /blob$/i.test(key)

export function blobsIn(value: unknown): string[] {
  const ids = new Set<string>()
  JSON.stringify(value, (key, field: unknown) => {
    if (typeof field === 'string' && isBlobKey(key)) ids.add(field)
    return field
  })
  return [...ids]
}

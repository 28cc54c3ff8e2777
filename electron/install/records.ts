import { join } from 'node:path'
import { z } from 'zod'
import { listTexts } from '@shared/entry-texts'
import { ProblemError } from '@shared/problem'
import { serverEntrySchema, type ServerEntry } from '@shared/server-entry'
import { readTextFile } from '../config/text-file'
import { INSTALLS_FILE } from '../config/unused-secrets'
import { writeTextFile } from '../config/watched-file'
import { manifestSchema } from './manifest'
import { waySchema } from './server-json'

/** The name of a folder that a bundle was unpacked into. No other is ever deleted. */
export const BUNDLE_FOLDER = /^\w+-[\da-f]{8}$/

/** All that it takes to set a version up again, with no network. */
const releaseSchema = z.object({
  about: z.object({
    title: z.string(),
    version: z.string(),
    description: z.string().optional(),
    author: z.string().optional(),
  }),
  registry: z.object({ address: z.string(), name: z.string(), kind: z.string() }).optional(),
  source: z.union([
    z.object({ manifest: manifestSchema, folder: z.string().regex(BUNDLE_FOLDER), isSigned: z.boolean() }),
    waySchema,
  ]),
})

const recordSchema = z.object({
  /** The entry's name when it was last written. */
  name: z.string(),
  /** A text that the entry holds for as long as it runs this version, under any name. */
  mark: z.string(),
  /** The entry as the answers made it, against which later edits by hand show. */
  built: serverEntrySchema,
  answers: z.record(z.string(), z.array(z.string())),
  current: releaseSchema,
  previous: releaseSchema.optional(),
})

export type Release = z.infer<typeof releaseSchema>
export type InstallRecord = z.infer<typeof recordSchema>

export const bundleOf = (release?: Release) =>
  release && 'manifest' in release.source ? release.source : undefined

export const bundlesFolder = (home: string) => join(home, 'bundles')

export function readRecords(home: string): InstallRecord[] {
  const path = join(home, INSTALLS_FILE)
  try {
    return z.array(recordSchema).parse(JSON.parse(readTextFile(path) ?? '[]'))
  } catch (cause) {
    throw new ProblemError({ code: 'file-unreadable', values: { path } }, { cause })
  }
}

export const writeRecords = (home: string, records: InstallRecord[]) =>
  writeTextFile(join(home, INSTALLS_FILE), JSON.stringify(records, null, 2))

/** The records by the names that their entries now have. One whose entry is gone is left out. */
export function matchRecords(records: InstallRecord[], entries: Record<string, ServerEntry>) {
  const holds = ({ mark }: InstallRecord, entry?: ServerEntry) =>
    entry !== undefined && listTexts(entry).some(({ text }) => text.endsWith(mark))
  const inPlace = records.filter((record) => holds(record, entries[record.name]))
  const matched = new Map(inPlace.map((record) => [record.name, record]))
  for (const record of records.filter((other) => !inPlace.includes(other))) {
    const renamed = Object.keys(entries).find((name) => !matched.has(name) && holds(record, entries[name]))
    if (renamed !== undefined) matched.set(renamed, record)
  }
  return matched
}

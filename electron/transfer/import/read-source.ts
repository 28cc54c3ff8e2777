import { createWriteStream } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { basename, dirname, join, posix } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { ProblemError } from '@shared/problem'
import type { SourceKind } from '@shared/transfer'
import { COPY_NAME } from '../../store/migrate'
import type { Job } from '../job'
import { fileInput, metered, openArchive, type Input } from './archive'
import { readChatGpt } from './chatgpt'
import { CHERRY_PATHS, createCherryReader } from './cherry-json'
import { readCherryDatabase } from './cherry-sqlite'
import { readDatabaseCopy } from './database-copy'
import { firstCharacter, readJson } from './json-stream'
import { CHAT_KEYS, readBackup, readChatFile } from './parley'
import type { Stage } from './stage'

const CONVERSATIONS = /(^|\/)conversations(-\d+)?\.json$/
const SPLIT_CONVERSATIONS = /^conversations-\d+\.json$/

export interface Reading {
  stage: Stage
  job: Job
  cleanUp: AsyncDisposableStack
  /** An empty private folder, which goes with `cleanUp`. */
  scratch(): Promise<string>
  passphrase?: string
}

export interface Source {
  source: SourceKind
  isLocked?: boolean
}

async function readObject(inputs: Input[], { stage, job }: Reading): Promise<Source> {
  const cherry = createCherryReader(stage)
  const fields: Record<string, unknown> = {}
  const paths = [...CHAT_KEYS.map((key) => `$.${key}`), ...CHERRY_PATHS]
  for (const input of metered(inputs, job)) {
    for await (const { keys, value } of readJson(input, paths)) {
      if (keys.length > 1) cherry.take(keys, value)
      else fields[String(keys)] = value
    }
    if (!fields.format) continue
    readChatFile(fields, input.name, stage)
    return { source: 'chat' }
  }
  await cherry.finish(job)
  return { source: 'cherry' }
}

async function readZip(path: string, reading: Reading): Promise<Source> {
  const { stage, job, cleanUp, passphrase } = reading
  const entries = await openArchive(path, job, cleanUp)
  // An archive that was unpacked and packed again has gained a folder.
  const named = (pattern: RegExp) => entries.filter(({ name }) => pattern.test(name))

  const [manifest] = named(/^([^/]+\/)?parley-backup\.json$/)
  if (manifest) {
    const folder = manifest.name.lastIndexOf('/') + 1
    const inside = entries.map((entry) => ({ ...entry, name: entry.name.slice(folder) }))
    return { source: 'backup', isLocked: await readBackup(inside, passphrase, stage, job) }
  }

  for (const file of named(/(^|\/)Data\/Files\/[^/]+$/)) stage.files.set(posix.parse(file.name).name, file)
  const [database] = named(/^([^/]+\/){0,2}cherrystudio\.sqlite$/)
  if (database) {
    const copy = join(await reading.scratch(), 'database')
    // A data folder that was zipped by hand has its newest chats in the log.
    const log = entries.filter(({ name }) => name === `${database.name}-wal`).slice(0, 1)
    for (const file of metered([database, ...log], job))
      await pipeline(file.chunks(), createWriteStream(copy + file.name.slice(database.name.length)))
    await readCherryDatabase(copy, stage, job)
    return { source: 'cherry' }
  }
  if (named(/^([^/]+\/)?IndexedDB\//).length) throw new ProblemError({ code: 'transfer-cherry-storage' })
  const data = named(/^([^/]+\/)?data\.json$/)
  if (data.length) return readObject(data.slice(0, 1), reading)

  for (const file of entries) {
    const id = /(?:^|\/)(file[-_][A-Za-z\d]+)[^/]*$/.exec(file.name)?.[1]
    if (id) stage.files.set(id, file)
  }
  await readChatGpt(metered(named(CONVERSATIONS), job), stage)
  return { source: 'chatgpt' }
}

/** One part of a split export stands for all the parts beside it. */
async function withSiblings(path: string): Promise<string[]> {
  if (!SPLIT_CONVERSATIONS.test(basename(path))) return [path]
  const names = await readdir(dirname(path))
  return names.filter((name) => SPLIT_CONVERSATIONS.test(name)).map((name) => join(dirname(path), name))
}

/** Tells what a file is by its content, and reads all of it onto the stage. */
export async function readSource(path: string, reading: Reading): Promise<Source> {
  const file = await fileInput(path)
  if (COPY_NAME.test(file.name)) {
    await readDatabaseCopy(path, reading.stage, reading.job)
    return { source: 'backup' }
  }
  const first = await firstCharacter(file)
  if (first === 'P') return readZip(path, reading)
  if (first === '{') return readObject([file], reading)
  if (first !== '[') throw new ProblemError({ code: 'transfer-unknown' })
  const parts = await Promise.all((await withSiblings(path)).map(fileInput))
  await readChatGpt(metered(parts, reading.job), reading.stage)
  return { source: 'chatgpt' }
}

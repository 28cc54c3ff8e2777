import { hash } from 'node:crypto'
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import type { Session, ToolDefinition } from '@shared/server'
import { writeTextFile } from '../config/watched-file'
import { isFields } from '../plumbing/json'
import { takeTurns } from '../plumbing/take-turns'

const rememberedSchema = z.object({
  launch: z.string(),
  session: z.custom<Session>(isFields),
  tools: z.array(
    z.custom<ToolDefinition>(
      (tool) => isFields(tool) && typeof tool.name === 'string' && isFields(tool.inputSchema),
    ),
  ),
  malformedTools: z.array(z.object({ name: z.string(), reason: z.string() })),
})

type Remembered = z.infer<typeof rememberedSchema>

export type ToolCache = ReturnType<typeof openToolCache>

/** What one server last offered. Losing it costs only a start, so no failure here is an error. */
export function openToolCache(home: string | undefined, name: string) {
  const path = home && join(home, 'tool-lists', `${hash('sha256', name)}.json`)
  const inTurn = takeTurns()
  const attempt = <Result>(work: (file: string) => Promise<Result>) =>
    inTurn(async () => (path ? work(path) : undefined)).catch(() => undefined)

  return {
    read: (launch: string) =>
      attempt(async (file) => {
        const remembered = rememberedSchema.parse(JSON.parse(await readFile(file, 'utf8')))
        return remembered.launch === launch ? remembered : undefined
      }),
    write: (remembered: Remembered) =>
      void attempt((file) => writeTextFile(file, JSON.stringify(remembered))),
    remove: () => void attempt((file) => rm(file, { force: true })),
    flushed: inTurn.idle,
  }
}

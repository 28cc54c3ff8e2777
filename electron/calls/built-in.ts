import { createReadStream } from 'node:fs'
import { text } from 'node:stream/consumers'
import type { builtInCalls } from '@shared/ipc/built-in'
import type { Handlers } from '@shared/ipc/call'
import { ProblemError } from '@shared/problem'

interface Ports {
  chooseOpenPath(options: { kind: 'file' }): Promise<string | undefined>
}

const SQLITE_HEADER = 'SQLite format 3\0'

export function builtInHandlers(ports: Ports): Handlers<typeof builtInCalls> {
  return {
    async 'builtIn.chooseDatabase'() {
      const path = await ports.chooseOpenPath({ kind: 'file' })
      if (!path) return undefined
      const header = await text(createReadStream(path, { end: SQLITE_HEADER.length - 1 })).catch((error) => {
        throw new ProblemError({ code: 'file-unreadable', values: { path }, detail: String(error) })
      })
      // SQLite takes an empty file for a database with no tables.
      if (header && header !== SQLITE_HEADER) throw new ProblemError({ code: 'not-sqlite', values: { path } })
      return path
    },
  }
}

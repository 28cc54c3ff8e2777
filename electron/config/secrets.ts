import { randomUUID } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { z } from 'zod'
import { ProblemError } from '@shared/problem'
import { takeTurns } from '../plumbing/take-turns'
import { writeTextFile } from './watched-file'

export interface Keychain {
  /** False also where the system would only pretend to encrypt. */
  available(): Promise<boolean>
  encrypt(text: string): Promise<Buffer>
  decrypt(cipher: Buffer): Promise<string>
}

/** An edit took away the last reference to it, but that edit may yet be undone. */
const retired = z.literal(true).optional()

const fileSchema = z.record(
  z.string(),
  z.union([z.object({ encrypted: z.string(), retired }), z.object({ plain: z.string(), retired })]),
)

type Stored = z.infer<typeof fileSchema>

export type Secrets = ReturnType<typeof createSecrets>

export function secretIds(text: string): string[] {
  return [...text.matchAll(/\$\{secret:([^}]+)\}/g)].map((match) => match[1] ?? '')
}

export function createSecrets(path: string, keychain: Keychain) {
  const untilQuit = new Map<string, string>()
  const holds = new Set<{ text: string }>()
  const inTurn = takeTurns()
  let fallback: 'memory' | 'file' | undefined

  async function read(): Promise<Stored> {
    try {
      return fileSchema.parse(JSON.parse(await readFile(path, 'utf8')))
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return {}
      // No detail: a JSON error quotes the text around it.
      throw new ProblemError({ code: 'secrets-unreadable', values: { path } })
    }
  }

  function edit(change: (stored: Stored) => void): Promise<void> {
    return inTurn(async () => {
      const stored = await read()
      change(stored)
      await writeTextFile(path, JSON.stringify(stored, null, 2))
    })
  }

  return {
    keepIn(place: 'memory' | 'file') {
      fallback = place
    },
    /** Gives the reference that stands for `value` in files. */
    async store(value: string): Promise<string> {
      const id = randomUUID().slice(0, 13)
      if (await keychain.available()) {
        const encrypted = (await keychain.encrypt(value)).toString('base64')
        await edit((stored) => (stored[id] = { encrypted }))
      } else if (fallback === 'file') await edit((stored) => (stored[id] = { plain: value }))
      else if (fallback === 'memory') untilQuit.set(id, value)
      else throw new ProblemError({ code: 'no-keychain' })
      return `\${secret:${id}}`
    },
    async get(id: string): Promise<string | undefined> {
      if (untilQuit.has(id)) return untilQuit.get(id)
      const stored = new Map(Object.entries(await read())).get(id)
      if (!stored || 'plain' in stored) return stored?.plain
      try {
        return await keychain.decrypt(Buffer.from(stored.encrypted, 'base64'))
      } catch (error) {
        throw new ProblemError({ code: 'keychain-locked' }, { cause: error })
      }
    },
    /** Keeps what `text` refers to while it is in no file, as for an undo. Gives the function that lets go. */
    hold(text: string): () => void {
      const hold = { text }
      holds.add(hold)
      return () => void holds.delete(hold)
    },
    heldText: () => [...holds].map(({ text }) => text).join('\n'),
    ids: async () => [...untilQuit.keys(), ...Object.keys(await read())],
    /** The mark is kept in the file, so that a quit or a crash leaves nothing behind for good. */
    async setRetired(ids: string[], isRetired: boolean): Promise<void> {
      const onDisk = ids.filter((id) => !untilQuit.has(id))
      if (!onDisk.length) return
      await edit((stored) => {
        for (const [id, secret] of Object.entries(stored))
          if (onDisk.includes(id)) secret.retired = isRetired || undefined
      })
    },
    retiredIds: async () =>
      Object.entries(await read()).flatMap(([id, secret]) => (secret.retired ? id : [])),
    async remove(ids: string[]): Promise<void> {
      const onDisk = ids.filter((id) => !untilQuit.delete(id))
      if (onDisk.length) await edit((stored) => onDisk.forEach((id) => delete stored[id]))
    },
  }
}

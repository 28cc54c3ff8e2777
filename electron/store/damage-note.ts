import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import type { Repair } from '@shared/storage'

const noteSchema = z.object({
  stamp: z.string().regex(/^\w+$/),
  rescued: z.object({ chats: z.number(), messages: z.number() }).optional(),
})

type Note = z.infer<typeof noteSchema>

/** `damage.json` lasts from when damage is found until the person has seen what came of it, across any crash. */
export function openDamageNote(databasePath: string) {
  const path = join(dirname(databasePath), 'damage.json')
  const keptAt = ({ stamp }: Note) => `${databasePath}.damaged-${stamp}`

  function read(): Note | undefined {
    try {
      return existsSync(path) ? noteSchema.parse(JSON.parse(readFileSync(path, 'utf8'))) : undefined
    } catch {
      // Damage that is still there is found again.
      return undefined
    }
  }

  function write(note: Note): Note {
    writeFileSync(`${path}.partial`, JSON.stringify(note), { flush: true })
    renameSync(`${path}.partial`, path)
    return note
  }

  function due(): Note | undefined {
    const note = read()
    return note?.rescued ? undefined : note
  }

  return {
    isRepairDue: () => Boolean(due()),
    /** Notes that a repair is due, and gives the place for the damaged file. */
    ask() {
      const note = due() ?? write({ stamp: new Date().toISOString().replace(/\W/g, '') })
      return { keptAt: keptAt(note), done: (rescued: Note['rescued']) => void write({ ...note, rescued }) }
    },
    lastRepair(): Repair | undefined {
      const note = read()
      return note?.rescued && { keptAt: keptAt(note), ...note.rescued }
    },
    dismiss() {
      if (!due()) rmSync(path, { force: true })
    },
  }
}

import { dirname } from 'node:path'
import { ProblemError } from '@shared/problem'
import type { StorageState } from '@shared/storage'
import { createBacklog } from './backlog'
import { openDamageNote } from './damage-note'
import { openDatabase } from './database'

export type Storage = ReturnType<typeof openStorage>

/** The database, and what the person must be told about it. */
export function openStorage(path: string, log: (error: unknown) => void) {
  const note = openDamageNote(path)
  const damage = { code: 'database-damaged', values: { folder: dirname(path) } } as const
  if (note.isRepairDue()) throw new ProblemError(damage)
  let state: StorageState = { repair: note.lastRepair() }
  let listener: ((state: StorageState, before: StorageState) => void) | undefined

  function change(patch: StorageState) {
    const before = state
    state = { ...state, ...patch }
    listener?.(state, before)
  }

  function onDamage() {
    if (state.damage) return
    change({ damage })
    try {
      note.ask()
    } catch (error) {
      log(error)
    }
  }

  const database = openDatabase(path, { onDamage })
  const backlog = createBacklog((unsaved) => change({ unsaved }), log)

  return {
    database,
    backlog,
    follow(onChange: NonNullable<typeof listener>) {
      listener = onChange
      onChange(state, state)
    },
    dismissRepair() {
      note.dismiss()
      change({ repair: undefined })
    },
    close() {
      backlog.close()
      database.close()
    },
  }
}

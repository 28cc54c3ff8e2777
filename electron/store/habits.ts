import type { Database } from './database'

/** What the person does in chats that carries over to new ones. */
interface Habits {
  /** The model last picked, and the default model at that time. */
  picked?: { model: string; overDefault?: string }
  writesTitles?: boolean
}

export function createHabits(database: Database) {
  const read = () => database.bodies<Habits>('SELECT body FROM habits')[0] ?? {}
  return {
    read,
    change: (patch: Habits) =>
      database.run('INSERT OR REPLACE INTO habits VALUES (1, ?)', JSON.stringify({ ...read(), ...patch })),
  }
}

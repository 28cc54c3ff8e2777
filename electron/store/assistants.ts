import type { Assistant } from '@shared/assistant'
import type { Database } from './database'

export function createAssistantStore(database: Database) {
  return {
    list: () => database.bodies<Assistant>('SELECT body FROM assistants ORDER BY rowid'),
    save: (assistant: Assistant) =>
      database.run(
        'INSERT INTO assistants VALUES (?, ?) ON CONFLICT DO UPDATE SET body = excluded.body',
        assistant.id,
        JSON.stringify(assistant),
      ),
    remove: (id: string) => database.run('DELETE FROM assistants WHERE id = ?', id),
  }
}

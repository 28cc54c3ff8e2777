import { comparisonOf, forkKey, type Forks } from '@shared/branches'
import type { Message } from '@shared/message'
import type { Database } from './database'

const COMPARISON = "body ->> '$.column.comparison'"

interface Child {
  id: string
  version: string
}

const CHILD = `id, coalesce(${COMPARISON}, id) AS version`

function versionsOf(children: Child[]): string[][] {
  const versions = Map.groupBy(children, ({ version }) => version)
  return [...versions.values()].map((members) => members.map(({ id }) => id))
}

/** Reads the tree of a chat's messages. */
export function createBranchReader(database: Database) {
  /** The messages from the root down to `leafId`, or the last whole turns that hold at least `least` of them. */
  const branch = (leafId: string | null, least = Infinity) =>
    database
      .bodies<Message>(
        `WITH RECURSIVE branch (parent_id, body, length) AS (
           SELECT parent_id, body, 1 FROM messages WHERE id = ?
           UNION ALL
           SELECT messages.parent_id, messages.body, length + 1
           FROM branch JOIN messages ON messages.id = branch.parent_id
           WHERE length < ? OR branch.body ->> '$.role' != 'user'
         ) SELECT body FROM branch`,
        leafId,
        least,
      )
      .reverse()

  const columns = (questionId: string | null, comparison: string) =>
    database.bodies<Message>(
      `WITH RECURSIVE steps (number, id, body) AS (
         SELECT number, id, body FROM messages WHERE parent_id = ?1 AND ${COMPARISON} = ?2
         UNION ALL
         SELECT messages.number, messages.id, messages.body FROM steps JOIN messages ON parent_id = steps.id
         WHERE messages.${COMPARISON} = ?2
       ) SELECT body FROM steps ORDER BY number`,
      questionId,
      comparison,
    )

  const versions = (chatId: string, parentId: string | null) =>
    versionsOf(
      database.rows<Child>(
        `SELECT ${CHILD} FROM messages INDEXED BY messages_by_parent
         WHERE parent_id IS ? AND chat_id = ? ORDER BY number`,
        parentId,
        chatId,
      ),
    )

  return {
    branch,
    versions,
    /** A branch, with all the columns of each comparison that it passes through. */
    transcript: (leafId: string | null, least?: number) =>
      branch(leafId, least).flatMap((message, at, all) => {
        const comparison = comparisonOf(message)
        if (!comparison) return message
        return comparison === comparisonOf(all[at - 1]) ? [] : columns(message.parentId, comparison)
      }),
    /** All of a chat's, or only those at some of its messages. */
    forks(chatId: string, at?: Message[]): Forks {
      const parents =
        at ??
        database.rows<{ parentId: string | null }>(
          'SELECT parent_id AS parentId FROM messages WHERE chat_id = ? GROUP BY parent_id HAVING count(*) > 1',
          chatId,
        )
      const all = parents.map(
        ({ parentId }) => [forkKey({ chatId, parentId }), versions(chatId, parentId)] as const,
      )
      return Object.fromEntries(all.filter(([, found]) => found.length > 1))
    },
    /** The newest message at or under any of these, which is where its branch ends. */
    newestUnder: (chatId: string, ...messageIds: string[]) =>
      database.rows<{ id: string }>(
        `WITH RECURSIVE under (number, id) AS (
           SELECT number, messages.id FROM json_each(?) CROSS JOIN messages ON messages.id = value WHERE chat_id = ?
           UNION ALL
           SELECT messages.number, messages.id FROM messages JOIN under ON messages.parent_id = under.id
         ) SELECT id FROM under WHERE NOT EXISTS (SELECT 1 FROM messages WHERE parent_id = under.id)
         ORDER BY number DESC LIMIT 1`,
        JSON.stringify(messageIds),
        chatId,
      )[0]?.id,
  }
}

import { randomUUID } from 'node:crypto'
import type { AuditRecord, Decider } from '@shared/audit'
import type { AuditFilter } from '@shared/ipc/approvals'
import { paced } from '../plumbing/pace'
import type { Backlog } from './backlog'
import type { Database } from './database'

const COLUMNS = `id, at, kind, server, tool, chat_id AS chatId, request, edits, decided_by AS decidedBy,
  rule_id AS ruleId, outcome, result, ended_at AS endedAt`

const MATCHES = `(?1 IS NULL OR kind = ?1) AND (?2 IS NULL OR outcome = ?2) AND (?3 IS NULL OR server = ?3)
  AND (?4 IS NULL OR instr(lower(concat_ws(' ', server, tool, request, edits, result)), lower(?4)))`

/** Rows. A filter reads every one, which over a whole table would hold up a stream. */
const STRETCH = 500

type Stretch = [first: number, last: number]

interface Opening {
  id?: string
  kind: AuditRecord['kind']
  server: string
  tool?: string
  chatId?: string
  possibleChats?: string[]
  request: unknown
}

interface Amendment {
  outcome: AuditRecord['outcome']
  decidedBy?: Decider
  ruleId?: string
  edits?: unknown
  result?: unknown
}

export type Amend = (amendment: Amendment) => void
export type Audit = ReturnType<typeof createAudit>

function filterValues({ kind, outcome, server, text }: AuditFilter) {
  return [kind, outcome, server, text].map((value) => value || null)
}

export function createAudit(
  { database, backlog }: { database: Database; backlog: Backlog },
  maskJson: (value: unknown) => string,
  onChange: () => void,
) {
  const json = (value: unknown) => (value === undefined ? null : maskJson(value))
  let newestSearch: string | undefined

  /** Newest first. */
  const list = (filter: AuditFilter, limit: number, stretch: Stretch = [0, Number.MAX_SAFE_INTEGER]) =>
    database.rows<AuditRecord>(
      `SELECT ${COLUMNS} FROM audit WHERE ${MATCHES} AND rowid BETWEEN ?6 AND ?7 ORDER BY rowid DESC LIMIT ?5`,
      ...filterValues(filter),
      limit,
      ...stretch,
    )

  function stretches(): Stretch[] {
    const last = database.rows<{ last: number }>('SELECT max(rowid) AS last FROM audit')[0]?.last ?? 0
    return Array.from({ length: Math.ceil(last / STRETCH) }, (_, at) => [
      at * STRETCH + 1,
      (at + 1) * STRETCH,
    ])
  }

  return {
    open({ id = randomUUID(), kind, server, tool, chatId, possibleChats, request }: Opening): Amend {
      database.run(
        `INSERT INTO audit (id, at, kind, server, tool, chat_id, possible_chats, request, outcome)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'waiting')`,
        ...[
          id,
          Date.now(),
          kind,
          server,
          tool ?? null,
          chatId ?? null,
          possibleChats?.join() || null,
          json(request),
        ],
      )
      onChange()
      return ({ outcome, decidedBy, ruleId, edits, result }) => {
        const endedAt = outcome === 'waiting' || outcome === 'running' ? null : Date.now()
        const write = () => {
          database.run(
            `UPDATE audit SET outcome = ?, ended_at = ?, decided_by = coalesce(?, decided_by),
           rule_id = coalesce(?, rule_id), edits = coalesce(?, edits), result = coalesce(?, result) WHERE id = ?`,
            ...[outcome, endedAt, decidedBy ?? null, ruleId ?? null, json(edits), json(result), id],
          )
          onChange()
        }
        // Nothing starts unless that is on record. An end has happened already, so its record can wait for room.
        if (endedAt) backlog.write(`audit ${id}`, write)
        else write()
      }
    },
    /** Ends the records that a crash left open. */
    recover: () =>
      database.run(
        `UPDATE audit SET outcome = iif(outcome = 'running', 'unknown', 'withdrawn'), ended_at = at
         WHERE ended_at IS NULL`,
      ),
    get: (id: string) => database.rows<AuditRecord>(`SELECT ${COLUMNS} FROM audit WHERE id = ?`, id)[0],
    list,
    /** As `list`, a stretch of the table at a time. A search for something else ends it early. */
    async search(filter: AuditFilter, limit: number) {
      const wanted = (newestSearch = JSON.stringify(filter))
      const found: AuditRecord[] = []
      for await (const stretch of paced(stretches().reverse())) {
        found.push(...list(filter, limit - found.length, stretch))
        if (found.length === limit || newestSearch !== wanted) break
      }
      return found
    },
    /** Oldest first, a stretch of the table at a time. */
    *pages(filter: AuditFilter): Generator<AuditRecord[]> {
      for (const stretch of stretches()) yield list(filter, STRETCH, stretch).reverse()
    },
    servers: () =>
      database.rows<{ server: string }>('SELECT DISTINCT server FROM audit').map(({ server }) => server),
  }
}

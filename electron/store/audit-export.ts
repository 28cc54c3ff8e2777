import type { AuditRecord } from '@shared/audit'

const COLUMNS = [
  'at',
  'endedAt',
  'kind',
  'server',
  'tool',
  'decidedBy',
  'ruleId',
  'outcome',
  'request',
  'edits',
  'result',
  'chatId',
  'id',
] as const

function dated(record: AuditRecord) {
  const endedAt = record.endedAt === null ? null : new Date(record.endedAt).toISOString()
  return { ...record, at: new Date(record.at).toISOString(), endedAt }
}

function cell(text: string | null): string {
  // A spreadsheet would run a cell that starts like a formula, quoted or not.
  const inert = (text ?? '').replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r\n])/, "'")
  return `"${inert.replaceAll('"', '""')}"`
}

function csvLine(record: AuditRecord): string {
  const row = dated(record)
  return `${COLUMNS.map((column) => cell(row[column])).join(',')}\r\n`
}

function jsonLine(record: AuditRecord): string {
  const [request, edits, result] = [record.request, record.edits, record.result].map((text): unknown =>
    JSON.parse(text ?? 'null'),
  )
  return `${JSON.stringify({ ...dated(record), request, edits, result })}\n`
}

const formats = {
  // Without the byte order mark Excel reads Chinese in the system's code page.
  csv: { header: `\uFEFF${COLUMNS.join(',')}\r\n`, line: csvLine },
  jsonl: { header: '', line: jsonLine },
}

export function* exportAudit(
  pages: Iterable<AuditRecord[]>,
  format: keyof typeof formats,
): Generator<string> {
  const { header, line } = formats[format]
  yield header
  for (const page of pages) yield page.map(line).join('')
}

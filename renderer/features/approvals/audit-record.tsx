import type { AuditRecord } from '@shared/audit'
import { prettyJson } from '@shared/json-text'
import { auditText } from '@shared/text/records'
import { useText } from '../../app/text'
import { formatDuration, joinFacts } from '../../ui/format'
import { CodeBox, Revealed } from '../../ui/revealed'

export function AuditDetails({ record }: { record: AuditRecord }) {
  const t = useText(auditText)
  const { decidedBy, at, endedAt } = record
  const facts = [
    decidedBy && t('decidedBy', { who: t(decidedBy) }),
    endedAt && t('took', { time: formatDuration(endedAt - at) }),
  ]
  return (
    <div className="flex flex-col gap-2">
      <p className="text-xs text-muted">{joinFacts(facts)}</p>
      {(['request', 'edits', 'result'] as const).map((part) => {
        const text = record[part]
        if (!text || text === 'null') return null
        return (
          <div key={part} className="flex flex-col gap-1">
            <h3 className="text-xs font-medium text-muted">{t(part)}</h3>
            <CodeBox>
              <Revealed text={prettyJson(text)} />
            </CodeBox>
          </div>
        )
      })}
    </div>
  )
}

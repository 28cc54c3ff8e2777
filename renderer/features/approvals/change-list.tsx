import { diffLines } from 'diff'
import type { Change } from '@shared/request'
import { approvalText } from '@shared/text/approvals'
import { useText } from '../../app/text'
import { CodeBox, Revealed } from '../../ui/revealed'

const CONTEXT_LINES = 2

function shorten(unchanged: string): string {
  const lines = unchanged.trimEnd().split('\n')
  if (lines.length <= CONTEXT_LINES * 2 + 1) return unchanged
  return [...lines.slice(0, CONTEXT_LINES), '…', ...lines.slice(-CONTEXT_LINES)].join('\n')
}

function Diff({ before, after }: Change) {
  const replaced = [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ]
  const pieces = diffLines(before, after, { timeout: 200 }) ?? replaced
  return (
    <CodeBox className="max-h-48">
      {pieces.map(({ value, added, removed }, index) => {
        const [Tag, mark, look] = added
          ? (['ins', '+', 'bg-good-soft text-good'] as const)
          : removed
            ? (['del', '−', 'bg-bad-soft text-bad'] as const)
            : (['span', ' ', 'text-muted'] as const)
        const text = (added || removed ? value : shorten(value)).trimEnd().replace(/^/gm, `${mark} `)
        return (
          <Tag key={index} className={`block no-underline ${look}`}>
            <Revealed text={text} />
          </Tag>
        )
      })}
    </CodeBox>
  )
}

export function ChangeList({ changes }: { changes: Change[] }) {
  const t = useText(approvalText)
  return changes.map((change) => (
    <div key={change.subject} className="flex flex-col gap-1">
      <h3 className="text-xs font-medium text-muted">{t(change.subject)}</h3>
      {change.before === change.after ? <p>{t('secretChanged')}</p> : <Diff {...change} />}
    </div>
  ))
}

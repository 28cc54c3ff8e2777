import type { AppWish } from '@shared/mcp-app'
import type { ToolRequest } from '@shared/request'
import { approvalText } from '@shared/text/approvals'
import { mcpAppText } from '@shared/text/mcp-apps'
import { useText } from '../../app/text'
import { Button } from '../../ui/button'
import { ProblemNote } from '../../ui/problem-note'
import { CodeBox, Revealed } from '../../ui/revealed'
import { useDecision } from '../approvals/decide'
import { ToolApproval } from '../approvals/tool-approval'

function OnceApproval({ id, wish }: { id: string; wish: Exclude<AppWish, { kind: 'tool' }> }) {
  const t = useText(mcpAppText)
  const approval = useText(approvalText)
  const { send, problem, disabled } = useDecision(id)
  return (
    <>
      <CodeBox className="">
        <Revealed text={wish.kind === 'link' ? wish.url : wish.text} />
      </CodeBox>
      {wish.kind === 'message' && wish.context && (
        <>
          <p className="text-xs text-muted">{t('withContext')}</p>
          <CodeBox className="">
            <Revealed text={wish.context} />
          </CodeBox>
        </>
      )}
      {problem && <ProblemNote problem={problem} />}
      <div className="flex gap-1.5">
        <Button look="primary" disabled={disabled} onClick={() => send({ kind: 'allow', scope: 'once' })}>
          {t(wish.kind === 'link' ? 'openLink' : 'send')}
        </Button>
        <Button look="danger" disabled={disabled} onClick={() => send({ kind: 'deny' })}>
          {approval('deny')}
        </Button>
      </div>
    </>
  )
}

/** The oldest thing that an app waits for. */
export function AppRequest({
  request,
  wish,
  others,
}: {
  request: ToolRequest
  wish: AppWish
  others: number
}) {
  const t = useText(mcpAppText)
  const subject = wish.kind === 'tool' ? request.tool.name : wish.kind === 'link' && new URL(wish.url).host
  return (
    <div
      role="group"
      aria-label={t(wish.kind)}
      data-waiting
      tabIndex={-1}
      className="flex flex-col gap-2 border-t border-warn/60 p-2.5"
    >
      <h3 className="flex items-baseline gap-2">
        <span className="shrink-0 font-medium text-warn">{t(wish.kind)}</span>
        <span className="min-w-0 flex-1 font-mono text-xs font-semibold wrap-anywhere">
          {subject && <Revealed text={subject} />}
        </span>
        {others > 0 && <span className="shrink-0 text-xs text-muted">{t('more', { count: others })}</span>}
      </h3>
      {wish.kind === 'tool' ? (
        <ToolApproval request={request} proposed={wish.arguments} />
      ) : (
        <OnceApproval id={request.id} wish={wish} />
      )}
    </div>
  )
}

import type { ToolDefinition } from '@shared/server'
import { approvalText } from '@shared/text/approvals'
import { useText } from '../../app/text'
import { Badge } from '../../ui/badge'

/** A tool's annotations. They are the server's claims, so none is drawn as reassuring. */
export function ToolBadges({ tool }: { tool: ToolDefinition }) {
  const t = useText(approvalText)
  const { readOnlyHint, destructiveHint, idempotentHint, openWorldHint } = tool.annotations ?? {}
  const claims = {
    readOnly: readOnlyHint,
    destructive: destructiveHint,
    idempotent: idempotentHint,
    openWorld: openWorldHint,
  }
  return (Object.keys(claims) as (keyof typeof claims)[])
    .filter((claim) => claims[claim])
    .map((claim) => (
      <Badge key={claim} tone={claim === 'destructive' ? 'bad' : 'neutral'} title={t('claims')}>
        {t(claim)}
      </Badge>
    ))
}

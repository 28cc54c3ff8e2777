import type { ToolOutput } from '@shared/message'
import { toolCardText } from '@shared/text/tool-card'
import { useText } from '../../../app/text'
import { OutputParts } from './output-parts'
import { TextPartView } from './text-part'

export function Output({ output: { parts, structured }, server }: { output: ToolOutput; server?: string }) {
  const t = useText(toolCardText)
  if (!parts.length && !structured) return <p className="text-muted">{t('noOutput')}</p>
  return (
    <div className="flex flex-col gap-1.5">
      {parts.length > 0 && <OutputParts parts={parts} server={server} />}
      {structured && (
        <details open={!parts.length}>
          <summary className="mb-1 text-xs text-muted">{t('structured')}</summary>
          <TextPartView part={structured} name="result.json" />
        </details>
      )}
    </div>
  )
}

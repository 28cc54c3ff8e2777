import { useEffect, useEffectEvent } from 'react'
import { mcpAppText } from '@shared/text/mcp-apps'
import { useText } from '../../app/text'
import { CodeBox, Revealed } from '../../ui/revealed'
import { attach, detach, useDraftAttachments } from '../attachments/draft-attachments'

/** Milliseconds. An app may report every step of a slider. */
const SETTLING_TIME = 150

/** What an app wants the model to know is an attachment of the draft, where the person can read or remove it. */
export function ModelContext({ chatId, uri, text }: { chatId: string; uri: string; text?: string }) {
  const t = useText(mcpAppText)
  const draft = useDraftAttachments(chatId).find(
    ({ state }) => state.kind === 'ready' && state.part.uri === uri,
  )
  const apply = useEffectEvent((latest: string) => {
    if (latest) attach(chatId, [{ type: 'text', text: latest, uri }])
    else if (draft) detach(chatId, [draft])
  })

  useEffect(() => {
    if (text === undefined) return undefined
    if (!text) return apply(text)
    const timer = setTimeout(() => apply(text), SETTLING_TIME)
    return () => clearTimeout(timer)
  }, [text])

  if (draft?.state.kind !== 'ready' || draft.state.part.type !== 'text') return null
  return (
    <details className="border-t px-2.5 py-1.5 text-xs">
      <summary className="rounded text-muted hover:text-ink">{t('context')}</summary>
      <CodeBox className="my-1 max-h-40">
        <Revealed text={draft.state.part.text} />
      </CodeBox>
    </details>
  )
}

import type { ContentBlock } from '@modelcontextprotocol/client'
import { blocksOf, type SamplingBlock, type SamplingMessage } from '@shared/sampling-messages'
import { requestText } from '@shared/text/requests'
import { useText } from '../../../app/text'
import { Field, TextArea } from '../../../ui/field'
import { CodeBox, hasHidden, Revealed } from '../../../ui/revealed'

/** A text box cannot mark invisible characters, so a text that has some is also shown with them marked. */
export function EditableText({
  label,
  text,
  onText,
}: {
  label: string
  text: string
  onText(text: string): void
}) {
  return (
    <Field label={label}>
      {(control) => (
        <>
          <TextArea {...control} value={text} onText={onText} />
          {hasHidden(text.replaceAll('\r\n', '\n')) && (
            <CodeBox>
              <Revealed text={text} />
            </CodeBox>
          )}
        </>
      )}
    </Field>
  )
}

export function FixedBlock({ block }: { block: SamplingBlock | ContentBlock }) {
  const t = useText(requestText)
  const source = 'data' in block ? `data:${block.mimeType};base64,${block.data}` : undefined
  const code = (text: string) => (
    <CodeBox>
      <Revealed text={text} />
    </CodeBox>
  )
  switch (block.type) {
    case 'text':
      return code(block.text)
    case 'image':
      return (
        <img alt={t('picture')} src={source} className="max-h-40 max-w-full self-start rounded-md border" />
      )
    case 'audio':
      return <audio controls src={source} className="h-9" />
    case 'tool_use':
      return code(`${t('toolUse', { tool: block.name })}\n${JSON.stringify(block.input, null, 2)}`)
    case 'tool_result':
      return (
        <>
          {block.content.map((part, index) => (
            <FixedBlock key={index} block={part} />
          ))}
          {!block.content.length && code(JSON.stringify(block.structuredContent ?? {}, null, 2))}
        </>
      )
    default:
      return code(JSON.stringify(block, null, 2))
  }
}

interface MessagesProps {
  messages: SamplingMessage[]
  texts: string[]
  onText(index: number, text: string): void
}

export function SamplingMessages({ messages, texts, onText }: MessagesProps) {
  const t = useText(requestText)
  const blocks = messages.flatMap((message) =>
    blocksOf(message).map((block) => ({ role: message.role, block })),
  )
  const textBlocks = blocks.filter(({ block }) => block.type === 'text')
  return blocks.map((item, index) => {
    const { role, block } = item
    const at = textBlocks.indexOf(item)
    if (at >= 0)
      return (
        <EditableText
          key={index}
          label={t(role)}
          text={texts[at] ?? ''}
          onText={(text) => onText(at, text)}
        />
      )
    return (
      <div key={index} className="flex flex-col gap-1">
        <p className="font-medium">{t(block.type === 'tool_result' ? 'toolResult' : role)}</p>
        <FixedBlock block={block} />
      </div>
    )
  })
}

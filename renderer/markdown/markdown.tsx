import ReactMarkdown from 'react-markdown'
import remarkGfm from 'remark-gfm'

export interface MarkdownProps {
  text: string
  isStreaming: boolean
}

export function Markdown({ text }: MarkdownProps) {
  return (
    <ReactMarkdown remarkPlugins={[remarkGfm]} disallowedElements={['img']}>
      {text}
    </ReactMarkdown>
  )
}

import { ErrorBoundary } from '../ui/error-boundary'
import { later } from '../ui/later'
import type { MarkdownProps } from './markdown'

function Plain({ text }: MarkdownProps) {
  return <p className="text-base leading-relaxed whitespace-pre-wrap wrap-anywhere">{text}</p>
}

const Markdown = later(async () => (await import('./markdown')).Markdown, Plain)

export const preloadMarkdown = Markdown.preload

/** Shows the plain text until the parser has loaded, and if it ever fails. */
export function LazyMarkdown(props: MarkdownProps) {
  return (
    <ErrorBoundary fallback={<Plain {...props} />}>
      <Markdown {...props} />
    </ErrorBoundary>
  )
}

import { ErrorBoundary } from '../ui/error-boundary'
import { later } from '../ui/later'
import type { MarkdownProps } from './markdown'
import { PlainText } from './plain-text'

function Plain({ text }: MarkdownProps) {
  return (
    <PlainText
      text={text}
      className="text-base leading-relaxed *:not-last:[contain-intrinsic-block-size:auto_600px] *:not-last:[content-visibility:auto]"
    />
  )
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

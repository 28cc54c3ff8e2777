import { lazy, Suspense } from 'react'
import { ErrorBoundary } from '../ui/error-boundary'
import type { MarkdownProps } from './markdown'

const Markdown = lazy(async () => ({ default: (await import('./markdown')).Markdown }))

/** Shows the plain text until the parser has loaded, and if it ever fails. */
export function LazyMarkdown(props: MarkdownProps) {
  const plain = <p className="text-base leading-relaxed whitespace-pre-wrap wrap-anywhere">{props.text}</p>
  return (
    <ErrorBoundary fallback={plain}>
      <Suspense fallback={plain}>
        <Markdown {...props} />
      </Suspense>
    </ErrorBoundary>
  )
}

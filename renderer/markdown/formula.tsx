import { render } from 'katex'
import 'katex/dist/katex.min.css'
import { useLayoutEffect, useRef } from 'react'

const MAX_CHARACTERS = 10_000

/** TeX that cannot be drawn is shown as it was written, with the reason on hover. */
export function Formula({ source, isBlock }: { source: string; isBlock: boolean }) {
  const host = useRef<HTMLSpanElement>(null)
  useLayoutEffect(() => {
    const element = host.current
    if (!element) return
    if (source.length > MAX_CHARACTERS) element.textContent = source
    else
      render(source, element, {
        displayMode: isBlock,
        throwOnError: false,
        errorColor: 'var(--color-muted)',
        strict: 'ignore',
        trust: false,
        maxSize: 20,
      })
  }, [source, isBlock])
  return <span ref={host} className={isBlock ? 'formula' : undefined} />
}

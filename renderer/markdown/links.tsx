import { createContext, use, type MouseEvent, type ReactNode } from 'react'
import { isOpenable, isWebAddress } from '@shared/links'
import { call } from '../app/bridge'
import { attempt } from '../app/toasts'
import { ViewableImage } from '../ui/image-viewer'
import { RemoteImage } from '../ui/remote-image'

const InLink = createContext(false)

export function Link({ url, children }: { url: string; children: ReactNode }) {
  if (use(InLink) || !isOpenable(url)) return children
  // The parsed form shows a look-alike host in Punycode.
  const { href } = new URL(url)
  function open(event: MouseEvent) {
    event.preventDefault()
    // A click on an image inside the link is the image's.
    if (!(event.target as Element).closest('button, dialog')) attempt(call('app.openLink', href))
  }
  return (
    <a href={href} title={href} onClick={open}>
      <InLink value>{children}</InLink>
    </a>
  )
}

export function Image({ url, alt }: { url: string; alt: string }) {
  if (url.startsWith('data:image/')) return <ViewableImage source={url} alt={alt} />
  return isWebAddress(url) ? <RemoteImage url={url} alt={alt} /> : alt || url
}

export function FootnoteCall({ identifier, label }: { identifier: string; label: string }) {
  function jump({ currentTarget }: MouseEvent) {
    currentTarget
      .closest('.markdown')
      ?.querySelector<HTMLElement>(`[data-footnote="${CSS.escape(identifier)}"]`)
      ?.focus()
  }
  return (
    <sup>
      <button type="button" className="leading-none text-link" onClick={jump}>
        [{label}]
      </button>
    </sup>
  )
}

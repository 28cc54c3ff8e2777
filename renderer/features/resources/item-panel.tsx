import { X } from 'lucide-react'
import type { KeyboardEvent } from 'react'
import type { CatalogItem } from '@shared/catalog'
import { commonText } from '@shared/text/common'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { IconButton } from '../../ui/button'
import { isKey } from '../../ui/keys'
import { ItemIcon } from './server-icon'
import { ItemView } from './item-view'

interface PanelProps {
  server: string
  item: CatalogItem
  onClose(): void
}

function takeFocus(panel: HTMLElement | null) {
  if (!panel?.contains(document.activeElement)) panel?.focus()
}

/** Sits above the composer. It is not modal, because the server may put a question before it answers. */
export function ItemPanel({ server: name, item, onClose }: PanelProps) {
  const t = useText(commonText)
  const server = useApp(({ servers }) => servers.find((other) => other.name === name))
  if (!server) return null

  function onKeyDown(event: KeyboardEvent) {
    if (isKey(event, 'Escape') && !event.defaultPrevented) onClose()
    // The Enter that opened the panel, if held, must not go on to send what nobody has read.
    if (event.key === 'Enter' && event.repeat) event.preventDefault()
  }

  return (
    <section
      ref={takeFocus}
      aria-label={`${name}: ${item.title}`}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      className="card flex max-h-[60vh] flex-col rounded-xl outline-none"
    >
      <header className="flex items-center gap-2 py-1 pr-1 pl-3">
        <ItemIcon server={name} item={item} />
        <h2 className="truncate font-semibold">{item.title}</h2>
        <span className="flex-1 truncate text-muted">{name}</span>
        <IconButton icon={X} label={t('close')} onClick={onClose} />
      </header>
      <div className="flex min-h-0 flex-col gap-2.5 overflow-y-auto px-3 pb-3 *:shrink-0">
        <ItemView server={server} item={item} onUsed={onClose} />
      </div>
    </section>
  )
}

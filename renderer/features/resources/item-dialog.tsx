import type { CatalogItem } from '@shared/catalog'
import { useApp } from '../../app/state'
import { Modal } from '../../ui/modal'
import { ItemView } from './item-view'

interface DialogProps {
  server: string
  item: CatalogItem
  onClose(): void
}

export function ItemDialog({ server: name, item, onClose }: DialogProps) {
  const server = useApp(({ servers }) => servers.find((other) => other.name === name))
  if (!server) return null
  return (
    <Modal wide title={`${name}: ${item.title}`} onClose={onClose}>
      <ItemView server={server} item={item} onUsed={onClose} />
    </Modal>
  )
}

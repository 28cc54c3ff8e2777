import { FileText, Braces, SquareSlash } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import type { CatalogItem } from '@shared/catalog'
import { call } from '../../app/bridge'

const MOST_SOURCES = 8
const MOST_KEPT = 500

const kindIcons = { resource: FileText, template: Braces, prompt: SquareSlash }

const loading = new Map<string, Promise<string | undefined>>()

function load(key: string) {
  if (loading.size >= MOST_KEPT) loading.clear()
  const [server = '', ...sources] = JSON.parse(key) as string[]
  const icon = loading.get(key) ?? call('servers.icon', { server, sources }).catch(() => undefined)
  loading.set(key, icon)
  return icon
}

interface IconProps {
  server: string
  icons: CatalogItem['icons']
  fallback?: ReactNode
}

/** The page never loads a server's address itself: the main process vets the picture first. */
export function ServerIcon({ server, icons = [], fallback }: IconProps) {
  const key = icons.length
    ? JSON.stringify([server, ...icons.slice(0, MOST_SOURCES).map(({ src }) => src)])
    : ''
  const [loaded, setLoaded] = useState<{ key: string; source?: string }>()
  useEffect(() => {
    if (key) void load(key).then((source) => setLoaded({ key, source }))
  }, [key])
  if (loaded?.key !== key || !loaded.source) return fallback
  return <img alt="" src={loaded.source} className="size-4 shrink-0 rounded-sm object-contain" />
}

export function ItemIcon({ server, item }: { server: string; item: CatalogItem }) {
  const Icon = kindIcons[item.kind]
  return (
    <ServerIcon server={server} icons={item.icons} fallback={<Icon aria-hidden className="text-muted" />} />
  )
}

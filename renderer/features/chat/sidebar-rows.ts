import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { Chat } from '@shared/chat'

export type SidebarRow =
  | { kind: 'heading'; name: 'pinned' | 'recent' }
  | { kind: 'folder'; name: string; count: number; isFolded: boolean }
  | { kind: 'chat'; chat: Chat; isInFolder: boolean }

export const useFoldedFolders = create<{ folded: string[] }>()(
  persist(() => ({ folded: [] as string[] }), { name: 'folded-folders' }),
)

export function setFolded(name: string, isFolded: boolean) {
  useFoldedFolders.setState(({ folded }) => ({
    folded: [...folded.filter((other) => other !== name), ...(isFolded ? [name] : [])],
  }))
}

export const folderNames = (chats: Chat[]) =>
  [...new Set(chats.flatMap(({ folder }) => folder || []))].sort(
    new Intl.Collator('zh', { numeric: true }).compare,
  )

/** Pinned chats, then folders by name, then the rest. Within each, newest first. */
export function sidebarRows(chats: Chat[], folded: string[]): SidebarRow[] {
  const started = chats.filter(({ leafId }) => leafId)
  const pinned = started.filter((chat) => chat.pinned)
  const unpinned = started.filter((chat) => !chat.pinned)
  const byFolder = Map.groupBy(unpinned, ({ folder }) => folder || '')
  const rowsOf = (some: Chat[], isInFolder = false) =>
    some.map((chat): SidebarRow => ({ kind: 'chat', chat, isInFolder }))
  const under = (name: 'pinned' | 'recent', some: Chat[] = []): SidebarRow[] =>
    some.length ? [{ kind: 'heading', name }, ...rowsOf(some)] : []

  const above = [
    ...under('pinned', pinned),
    ...folderNames(unpinned).flatMap((name): SidebarRow[] => {
      const [inside = [], isFolded] = [byFolder.get(name), folded.includes(name)]
      return [
        { kind: 'folder', name, count: inside.length, isFolded },
        ...rowsOf(isFolded ? [] : inside, true),
      ]
    }),
  ]
  return above.length ? [...above, ...under('recent', byFolder.get(''))] : rowsOf(unpinned)
}

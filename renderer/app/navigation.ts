import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'

export const sidePages = ['assistants', 'servers', 'models', 'permissions', 'audit', 'settings'] as const

export type PageName = 'chat' | (typeof sidePages)[number]

interface Place {
  page: PageName
  /** What the page shows, such as a server's name. */
  item?: string
}

/** Outlasts a reload but not a restart: the app opens on a chat. */
export const usePlace = create<Place>()(
  persist((): Place => ({ page: 'chat' }), {
    name: 'place',
    storage: createJSONStorage(() => sessionStorage),
  }),
)

export function goTo(page: PageName, item?: string) {
  usePlace.setState({ page, item })
}

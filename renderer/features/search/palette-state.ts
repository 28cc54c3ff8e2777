import { create } from 'zustand'

/** The palette is open while it has a scope. Its query is kept, to go on to the next match. */
export const usePalette = create<{ scope?: 'everywhere' | 'chat'; query: string }>(() => ({ query: '' }))

import { create } from 'zustand'

/** The requests whose dialogs the person has put off. They still wait, and the sidebar brings them back. */
export const useSetAside = create<{ ids: string[] }>(() => ({ ids: [] }))

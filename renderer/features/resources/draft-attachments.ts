import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import type { OutputPart } from '@shared/message'

const NONE: OutputPart[] = []

/** By chat. They outlast a reload but not a restart, which empties the folder that holds their content. */
const useDrafts = create<Record<string, OutputPart[]>>()(
  persist(() => ({}), { name: 'attachments', storage: createJSONStorage(() => sessionStorage) }),
)

export const useDraftAttachments = (chatId: string) => useDrafts((drafts) => drafts[chatId] ?? NONE)

/** A resource that is attached again replaces its earlier reading. */
export function attach(chatId: string, parts: OutputPart[]) {
  const isReplaced = (old: OutputPart) => old.uri && parts.some(({ uri }) => uri === old.uri)
  useDrafts.setState(({ [chatId]: before = NONE }) => ({
    [chatId]: [...before.filter((old) => !isReplaced(old)), ...parts],
  }))
}

export function detach(chatId: string, parts: OutputPart[]) {
  useDrafts.setState(({ [chatId]: before = NONE }) => ({
    [chatId]: before.filter((part) => !parts.includes(part)),
  }))
}

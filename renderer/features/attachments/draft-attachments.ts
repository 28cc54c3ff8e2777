import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import { checkFileSize, LIMITS } from '@shared/attachment-limits'
import type { AttachmentState } from '@shared/ipc/attachments'
import type { OutputPart } from '@shared/message'
import { ProblemError, toProblem, type Problem } from '@shared/problem'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { attempt, showToast } from '../../app/toasts'

export interface DraftAttachment {
  id: string
  /** Missing for a server's resource. */
  file?: { name: string; size: number }
  state: AttachmentState
}

const NONE: DraftAttachment[] = []

/** By chat. Like the text of a draft, they outlast a restart. */
const useDrafts = create<Record<string, DraftAttachment[]>>()(
  persist(() => ({}), { name: 'attachments', storage: createJSONStorage(() => localStorage) }),
)

/** By attachment. Apart from the drafts, which are written out at every change. */
export const useShareRead = create<Record<string, number | undefined>>(() => ({}))

export const useDraftAttachments = (chatId: string) => useDrafts((drafts) => drafts[chatId] ?? NONE)

export const readyParts = (attachments: DraftAttachment[]) =>
  attachments.flatMap(({ state }) => (state.kind === 'ready' ? [state.part] : []))

const draftsOf = (chatId: string) => useDrafts.getState()[chatId] ?? NONE
const isAttached = (chatId: string, id: string) => draftsOf(chatId).some((draft) => draft.id === id)

function save(chatId: string, attachments: DraftAttachment[]) {
  const { [chatId]: _before, ...others } = useDrafts.getState()
  try {
    useDrafts.setState(attachments.length ? { ...others, [chatId]: attachments } : others, true)
  } catch {
    // Too much to store. They are still on screen, and can be sent.
  }
}

/** Whatever ends after its attachment was removed may have stored something since. */
function settle(chatId: string, id: string, state: AttachmentState) {
  if (!isAttached(chatId, id)) return attempt(call('attachments.discard', id))
  save(
    chatId,
    draftsOf(chatId).map((draft) => (draft.id === id ? { ...draft, state } : draft)),
  )
}

export function detach(chatId: string, removed: DraftAttachment[]) {
  save(
    chatId,
    draftsOf(chatId).filter((draft) => !removed.some(({ id }) => id === draft.id)),
  )
  for (const { id } of removed) attempt(call('attachments.discard', id))
}

/** Attaches a server's resource. One that is attached again replaces its earlier reading. */
export function attach(chatId: string, parts: OutputPart[]) {
  const isReplaced = ({ file, state }: DraftAttachment) =>
    !file && state.kind === 'ready' && parts.some(({ uri }) => uri && uri === state.part.uri)
  detach(chatId, draftsOf(chatId).filter(isReplaced))
  const ready = (part: OutputPart): AttachmentState => ({ kind: 'ready', part, notes: [] })
  const added = parts.map((part) => ({ id: crypto.randomUUID(), part }))
  save(chatId, [...draftsOf(chatId), ...added.map(({ id, part }) => ({ id, state: ready(part) }))])
  for (const one of added)
    attempt(call('attachments.hold', one).then((held) => settle(chatId, one.id, ready(held))))
}

async function follow(chatId: string, id: string, upload: Promise<Problem[]>) {
  let state: AttachmentState = { kind: 'reading' }
  try {
    const notes = await upload
    while (state.kind === 'reading' && isAttached(chatId, id)) {
      useShareRead.setState({ [id]: state.share })
      state = await call('attachments.follow', id)
    }
    if (state.kind === 'ready') state.notes.push(...notes)
  } catch (error) {
    state = { kind: 'failed', problem: toProblem(error) }
  }
  settle(chatId, id, state)
}

/** Hands the bytes over, and gives what there is to say about an image. */
async function send(id: string, file: File): Promise<Problem[]> {
  checkFileSize(file.size)
  const isImage = /^image\/(?!svg)/.test(file.type) || /\.hei[cf]$/i.test(file.name)
  const fitted = isImage ? await (await import('./fit-image')).fitImage(file) : undefined
  const bytes = await (fitted?.image ?? file).bytes().catch(() => {
    throw new ProblemError({ code: 'attachment-unreadable' })
  })
  const imageType = fitted && (fitted.image.type === 'image/png' ? 'image/png' : 'image/jpeg')
  await call('attachments.add', { id, name: file.name, bytes, imageType })
  return fitted?.notes ?? []
}

export function attachFiles(chatId: string, files: File[]) {
  const count = LIMITS.filesPerMessage
  const room = count - draftsOf(chatId).filter(({ file }) => file).length
  if (files.length > room) showToast({ problem: { code: 'attachment-too-many', values: { count } } })
  for (const file of files.slice(0, room)) {
    const id = crypto.randomUUID()
    save(chatId, [
      ...draftsOf(chatId),
      { id, file: { name: file.name, size: file.size }, state: { kind: 'reading' } },
    ])
    void follow(chatId, id, send(id, file))
  }
}

// A file that was being read when the page reloaded is still being read.
for (const [chatId, attachments] of Object.entries(useDrafts.getState()))
  for (const { id, state } of attachments)
    if (state.kind === 'reading') void follow(chatId, id, Promise.resolve([]))

const spared = new Set<string>()

/** Keeps a chat's attachments while its deletion can be undone. The function that it returns discards them. */
export function spareAttachments(chatId: string) {
  spared.add(chatId)
  return () => {
    spared.delete(chatId)
    detach(chatId, draftsOf(chatId))
  }
}

// A deleted chat's attachments go with it. There is always a chat, once they have been loaded.
useApp.subscribe(({ chats }, before) => {
  if (chats === before.chats || !chats.length) return
  for (const [chatId, attachments] of Object.entries(useDrafts.getState()))
    if (!spared.has(chatId) && !chats.some(({ id }) => id === chatId)) detach(chatId, attachments)
})

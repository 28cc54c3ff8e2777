import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import type { Decision } from '@shared/decision'
import { useApp } from '../../app/state'
import { decide } from './decide'

interface ToolDraft {
  editedArguments?: string
  reason?: string
}

/** What the person has typed into each waiting tool card, by request. Answering a batch honours it too. */
export const useToolDrafts = create<Record<string, ToolDraft>>()(
  persist(() => ({}), { name: 'tool-drafts', storage: createJSONStorage(() => sessionStorage) }),
)

export function editDraft(id: string, patch: ToolDraft) {
  useToolDrafts.setState((drafts) => ({ [id]: { ...drafts[id], ...patch } }))
}

export function decisionFor(id: string, answer: 'once' | 'chat' | 'always' | 'deny'): Decision {
  const { editedArguments, reason } = useToolDrafts.getState()[id] ?? {}
  return answer === 'deny'
    ? { kind: 'deny', reason: reason?.trim() }
    : { kind: 'allow', scope: answer, editedArguments }
}

/** Lets a new rule answer the other waiting calls, except those on whose cards the person has begun to type. */
export function applyRules(): Promise<unknown> {
  const isUntouched = (id: string) =>
    Object.values(useToolDrafts.getState()[id] ?? {}).every((text) => text === undefined)
  const waiting = useApp.getState().requests.filter(({ id, kind }) => kind === 'tool' && isUntouched(id))
  return Promise.allSettled(waiting.map(({ id }) => decide(id, { kind: 'apply-rules' })))
}

import { create } from 'zustand'
import { toProblem, type Problem } from '@shared/problem'

const SHOWN_FOR = 10_000

type Toast = { problem: Problem } | { text: string; action?: { label: string; run(): unknown } }

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }))

export function dismissToast(toast: Toast) {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== toast) }))
}

export function showToast(toast: Toast) {
  useToasts.setState(({ toasts }) => ({ toasts: [...toasts.slice(-2), toast] }))
  setTimeout(() => dismissToast(toast), SHOWN_FOR)
}

/** For work with no place of its own to show a failure. */
export function attempt(work: Promise<unknown>) {
  work.catch((error: unknown) => showToast({ problem: toProblem(error) }))
}

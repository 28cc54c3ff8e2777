import type { Language } from '@shared/text/phrase'

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(1)} s`
  return `${Math.floor(milliseconds / 60_000)} min ${Math.floor((milliseconds % 60_000) / 1000)} s`
}

export function formatTime(at: number, language: Language): string {
  return new Date(at).toLocaleString(language, { dateStyle: 'short', timeStyle: 'medium', hourCycle: 'h23' })
}

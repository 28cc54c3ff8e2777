import type { Language } from '@shared/text/phrase'

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(1)} s`
  return `${Math.floor(milliseconds / 60_000)} min ${Math.floor((milliseconds % 60_000) / 1000)} s`
}

let clock: { key: string; format: Intl.DateTimeFormat } | undefined

export function formatTime(at: number, language: Language): string {
  const date = new Date(at)
  if (Number.isNaN(date.getTime())) return String(date)
  // Making a format costs far more than using it. It keeps its time zone, so a change of zone needs a new one.
  const key = `${language} ${new Date().getTimezoneOffset()}`
  if (clock?.key !== key) {
    const options = { dateStyle: 'short', timeStyle: 'medium', hourCycle: 'h23' } as const
    clock = { key, format: new Intl.DateTimeFormat(language, options) }
  }
  return clock.format.format(date)
}

/** One line of the facts that there are. */
export const joinFacts = (facts: (string | 0 | false | null | undefined)[]) =>
  facts.filter(Boolean).join(' · ')

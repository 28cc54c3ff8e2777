import type { ComponentProps } from 'react'

export const tones = {
  neutral: 'bg-hover text-muted',
  accent: 'bg-accent-soft text-link',
  good: 'bg-good-soft text-good',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
}

export type Tone = keyof typeof tones

export function Badge({
  tone = 'neutral',
  className = '',
  ...props
}: ComponentProps<'span'> & { tone?: Tone }) {
  return (
    <span
      className={`inline-flex h-5 shrink-0 items-center gap-1 rounded px-1.5 text-xs font-medium whitespace-nowrap [&>svg]:size-3 ${tones[tone]} ${className}`}
      {...props}
    />
  )
}

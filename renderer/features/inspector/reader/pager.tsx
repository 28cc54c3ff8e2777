import { ChevronLeft, ChevronRight } from 'lucide-react'
import { useState } from 'react'
import { resultText } from '@shared/text/results'
import { useText } from '../../../app/text'
import { IconButton } from '../../../ui/button'
import { Input } from '../../../ui/field'

interface PagerProps {
  /** From 0. */
  page: number
  count: number
  onPage(page: number): void
}

export function Pager({ page, count, onPage }: PagerProps) {
  const t = useText(resultText)
  const [isBlank, setIsBlank] = useState(false)
  if (count < 2) return null
  const turn = (to: number) => onPage(Math.min(Math.max(to, 0), count - 1))
  return (
    <div className="flex items-center gap-1 text-xs text-muted tabular-nums">
      <IconButton
        icon={ChevronLeft}
        label={t('previousPage')}
        disabled={page === 0}
        onClick={() => turn(page - 1)}
      />
      <Input
        aria-label={t('page')}
        inputMode="numeric"
        value={isBlank ? '' : page + 1}
        onText={(text) => {
          setIsBlank(!text)
          if (/^\d+$/.test(text)) turn(Number(text) - 1)
        }}
        onBlur={() => setIsBlank(false)}
        className="h-7! w-14! px-1! text-center text-ink"
      />
      <span className="whitespace-nowrap">/ {count}</span>
      <IconButton
        icon={ChevronRight}
        label={t('nextPage')}
        disabled={page === count - 1}
        onClick={() => turn(page + 1)}
      />
    </div>
  )
}

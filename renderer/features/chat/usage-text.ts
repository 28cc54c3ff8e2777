import type { usageText } from '@shared/text/usage'
import type { UsageTotal } from '@shared/usage'
import type { Translate } from '../../app/text'
import { formatCount, formatMoney } from '../../ui/quantities'

type T = Translate<typeof usageText>

export function describeCost({ costs, isPartial }: UsageTotal, t: T): string {
  const cost = [...costs].map(([currency, amount]) => formatMoney(amount, currency)).join(' + ')
  return cost && isPartial ? t('atLeast', { cost }) : cost
}

export function usageFacts(total: UsageTotal, t: T): string[] {
  const counts = (['input', 'cached', 'output', 'speed'] as const).map((kind) => {
    const count = total[kind] ?? 0
    return count > 0 ? t(kind, { count: formatCount(count) }) : ''
  })
  return [...counts, describeCost(total, t)].filter(Boolean)
}

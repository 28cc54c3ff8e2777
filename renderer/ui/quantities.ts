const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 })

/** Token counts are quoted as 128K in Chinese too. */
export const formatCount = (count: number) => compact.format(count)

/** Fractions of a cent keep two digits. */
export function formatMoney(amount: number, currency: string): string {
  return amount.toLocaleString('en', {
    style: 'currency',
    currency,
    currencyDisplay: 'narrowSymbol',
    ...(amount > 0 && amount < 0.1 && { maximumSignificantDigits: 2 }),
  })
}

const UNITS = ['B', 'KB', 'MB', 'GB']

export function formatBytes(bytes: number): string {
  const step = Math.min(Math.floor(Math.log2(bytes || 1) / 10), UNITS.length - 1)
  const amount = bytes / 1024 ** step
  return `${amount.toFixed(step && amount < 10 ? 1 : 0)} ${UNITS[step]}`
}

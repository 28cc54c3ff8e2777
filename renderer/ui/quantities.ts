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

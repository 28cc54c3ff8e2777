const UNITS = ['B', 'KB', 'MB', 'GB']

export function formatBytes(bytes: number): string {
  const step = Math.min(Math.floor(Math.log2(bytes || 1) / 10), UNITS.length - 1)
  const amount = bytes / 1024 ** step
  return `${amount.toFixed(step && amount < 10 ? 1 : 0)} ${UNITS[step]}`
}

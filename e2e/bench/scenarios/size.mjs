import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'

export const rows = [['Shipped JavaScript', 'shipped', 'MB']]

export function round(bench) {
  const files = readdirSync('out', { recursive: true }).filter((name) => /\.m?js$/.test(name))
  bench.record({ shipped: files.reduce((sum, name) => sum + statSync(join('out', name)).size, 0) / 1e6 })
}

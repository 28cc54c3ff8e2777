import { existsSync, lstatSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './folders.mjs'
import { once } from './lock.mjs'
import { runStep } from './run.mjs'

const packagesIn = (file) => JSON.parse(readFileSync(file, 'utf8')).packages

export function isInstalled(project) {
  const modules = join(project, 'node_modules')
  // A link points at dependencies that another checkout owns, and npm ci would empty them.
  if (lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) return true
  // npm writes this record last, so an interrupted install has none.
  const record = join(modules, '.package-lock.json')
  if (!existsSync(record)) return false
  const installed = packagesIn(record)
  const { '': _, ...locked } = packagesIn(join(project, 'package-lock.json'))
  return (
    Object.entries(installed).every(([path, { version }]) => locked[path]?.version === version) &&
    Object.entries(locked).every(([path, { optional }]) => optional || path in installed)
  )
}

export function ensureDependencies() {
  // npm is a batch file on Windows, hence the shell. The log level undoes an inherited `npm run -s`.
  const command = 'npm ci --include=dev --include=optional --no-audit --no-fund --loglevel=error'
  return once(
    join(root, 'node_modules'),
    () => isInstalled(root),
    () => runStep('Installing dependencies', command, [], { shell: true }),
  )
}

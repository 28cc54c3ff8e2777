import type { ServerEntry } from '@shared/server-entry'

/** Programs whose next argument is a package, each with the words that must come between. */
const PACKAGE_RUNNERS = [
  ['npx'],
  ['pnpx'],
  ['bunx'],
  ['uvx'],
  ['dnx'],
  ['bun', 'x'],
  ['npm', 'exec'],
  ['pnpm', 'dlx'],
  ['yarn', 'dlx'],
  ['pipx', 'run'],
  ['uv', 'tool', 'run'],
]

const FLAG_WITH_VALUE =
  /^(?:-[pciwf]|--(?:package|from|spec|with(?:-\w+)?|python|registry|cache|prefix|directory|project|env-file|constraints?|node-options|(?:default-|extra-)?index(?:-url)?))$/

export const stemOf = (path: string) =>
  (path.split(/[\\/]/).at(-1) ?? '').replace(/(?<=.)\.[A-Za-z]\w{0,3}$/, '')

/** `@scope/name@1.2`, `name[extra]==1.2` and `git+https://host/name.git` are all `name`. */
function packageName(specifier: string): string {
  const path = specifier.replace(/^(?:npm:|jsr:)?@[^/]*\//, '').split(/[@#=<>~![]/, 1)[0] ?? ''
  return (path.split(/[\\/]/).findLast(Boolean) ?? '').replace(/\.git$/, '')
}

export function packageOf([command = '', ...args]: string[]): string | undefined {
  const words = [stemOf(command).toLowerCase(), ...args]
  const runner = PACKAGE_RUNNERS.find((start) => start.every((word, index) => word === words[index]))
  if (!runner) return undefined
  const rest = words.slice(runner.length)
  const specifier = rest.find(
    (word, index) => !word.startsWith('-') && !FLAG_WITH_VALUE.test(rest[index - 1] ?? ''),
  )
  return specifier && packageName(specifier)
}

/** The name of a server that came without one. */
export function deriveName(entry: ServerEntry): string {
  if (entry.transport !== 'stdio') return URL.parse(entry.url)?.hostname || 'server'
  const all = [entry.command, ...(entry.args ?? [])]
  const wrapped =
    stemOf(entry.command).toLowerCase() === 'cmd' && all[1]?.toLowerCase() === '/c' && all.length > 2
  const words = wrapped ? all.slice(2) : all
  return packageOf(words) || stemOf(words[0] ?? '') || 'server'
}

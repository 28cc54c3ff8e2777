import { hash } from 'node:crypto'

const SAFE = /^[A-Za-z][A-Za-z0-9_-]{0,63}$/

/** Never holds two underscores in a row, so it cannot equal a plain `server__tool`. */
function hashed(...names: string[]): string {
  const words = names.map((name, index) => name.slice(0, index < names.length - 1 ? 16 : undefined)).join('_')
  const readable = words.replace(/[^A-Za-z0-9]+/g, '_').replace(/^[^A-Za-z]+/, '') || 'tool'
  return `${readable.slice(0, 53)}-${hash('sha256', JSON.stringify(names)).slice(0, 10)}`
}

export function safeToolName(tool: string): string {
  return SAFE.test(tool) ? tool : hashed(tool)
}

/** Depends on nothing but the two names, so it is the same in every turn, whichever servers are on. */
export function wireName(server: string, tool: string): string {
  const plain = `${server}__${tool}`
  return SAFE.test(plain) && plain.indexOf('__') === server.length ? plain : hashed(server, tool)
}

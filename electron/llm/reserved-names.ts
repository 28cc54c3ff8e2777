import type { ModelRequest } from './stream'

/** Offers a tool whose name the provider keeps for itself under another, and maps calls back. */
export function avoidReservedNames(request: ModelRequest, reserved: string[]) {
  const offered = new Set(request.tools.map((tool) => tool.name))
  const aliases = new Map<string, string>()
  for (const name of reserved.filter((candidate) => offered.has(candidate))) {
    let alias = `${name}_tool`
    while (offered.has(alias)) alias += '_'
    aliases.set(name, alias).set(alias, name)
  }
  const swap = <Named extends { name: string }>(item: Named): Named => ({
    ...item,
    name: aliases.get(item.name) ?? item.name,
  })
  const turns = request.turns.map((turn) =>
    turn.role === 'user' ? turn : { ...turn, calls: turn.calls.map(swap) },
  )
  return { request: { ...request, turns, tools: request.tools.map(swap) }, restore: swap }
}

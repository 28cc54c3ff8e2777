import fc from 'fast-check'
import { expect, test } from 'vitest'
import { buildCatalog, createCatalogs } from './catalog'
import { openContext } from './chat-context'
import { route, toolboxFor } from './toolbox'

const server = (name, tools, { description = '', instructions = '', disabledTools } = {}) => ({
  disabledTools,
  view: {
    name,
    state: { kind: 'ready', session: { instructions } },
    tools: tools.map((tool) => ({ name: tool, description, inputSchema: { type: 'object' } })),
  },
})
const numbered = (count) => Array.from({ length: count }, (_, at) => `tool_${at}`)
const toolbox = (servers, isSearching = false) =>
  toolboxFor({ catalog: buildCatalog(servers), isSearching, hasCutResult: false }, 64_000)

const names = fc.uniqueArray(
  fc.string({ unit: fc.constantFrom('a', '_', '.', '天', 'x'.repeat(40)), minLength: 1 }),
)
const serverLists = fc
  .tuple(names, names)
  .map(([servers, tools]) => servers.map((name) => server(name, tools, { instructions: name })))

test('every tool is offered, and is reached both by its wire name and through call_tool', () => {
  fc.assert(
    fc.property(serverLists, (servers) => {
      const box = toolbox(servers)
      const all = servers.flatMap(({ view }) =>
        view.tools.map(({ name }) => ({ server: view.name, tool: name })),
      )
      const sorted = (targets) => targets.map((target) => JSON.stringify(target)).sort()
      expect(sorted(box.specs.map(({ name }) => route(box, { name, arguments: '' }).target))).toEqual(
        sorted(all),
      )
      expect(
        all.map((target) => route(box, { name: 'call_tool', arguments: JSON.stringify(target) }).target),
      ).toEqual(all)
    }),
  )
})

test('the order in which servers connect or list their tools does not change a request', () => {
  fc.assert(
    fc.property(serverLists, fc.boolean(), (servers, isSearching) => {
      const reversed = servers
        .map(({ view }) => ({ view: { ...view, tools: view.tools.toReversed() } }))
        .reverse()
      const [one, other] = [servers, reversed].map((list) => toolbox(list, isSearching))
      expect([other.system, other.specs]).toEqual([one.system, one.specs])
    }),
  )
})

test('a bare name works only where it is plain which tool is meant, and never for one that is off', () => {
  const box = toolbox(
    [server('a', ['read', 'own', 'off'], { disabledTools: ['off'] }), server('b', ['read'])],
    true,
  )
  const wrapped = (input) => route(box, { name: 'call_tool', arguments: JSON.stringify(input) })
  expect(route(box, { name: 'own' }).target).toEqual({ server: 'a', tool: 'own' })
  for (const name of ['read', 'a__off', 'a__owna__own', 'constructor'])
    expect(route(box, { name })).toEqual({
      state: { kind: 'failed', problem: { code: 'tool-unknown', values: { tool: name } } },
    })
  for (const input of [{ tool: 'read' }, { server: 'a', tool: 'off' }, { server: 'b', tool: 'a__read' }])
    expect(wrapped(input).state.problem.code).toBe('tool-not-found')
  expect(wrapped({ tool: 'own', path: 'misplaced' }).state.problem.detail).toContain('path')
  expect(wrapped({ tool: 'own', arguments: '{"cut' }).innerArguments).toBe('{"cut')
})

test('nothing is built again until a server changes', () => {
  const catalogOf = createCatalogs()
  const [a, b] = [server('a', ['x']), server('b', ['x'])]
  const box = (...servers) =>
    toolboxFor({ catalog: catalogOf(servers), isSearching: false, hasCutResult: false }, 8000)
  expect(box({ ...a }, b)).toBe(box(a, { ...b }))
  expect(box(a, { ...b, disabledTools: ['x'] }).specs).toHaveLength(1)
})

const ordinary = { description: 'word '.repeat(120) }
const several = (count, tools) => numbered(count).map((name) => server(name, numbered(tools), ordinary))

test.each([
  ['three ordinary servers, size unknown', several(3, 20), {}, undefined],
  ['seventy servers, size unknown', several(70, 8), {}, 'tool-search-size'],
  ['seventy servers, a million tokens', several(70, 8), { contextSize: 1e6 }, 'tool-search-size'],
  ['one server, a small context', several(1, 20), { contextSize: 8192 }, 'tool-search-size'],
  ['one tool, which search would not shrink', several(1, 1), { contextSize: 512 }, undefined],
  [
    'long instructions',
    [server('a', ['x'], { instructions: 'word '.repeat(20_000) })],
    {},
    'tool-search-size',
  ],
  ['128 tools where 128 are allowed', [server('a', numbered(128))], { maxTools: 128 }, undefined],
  ['129 tools where 128 are allowed', [server('a', numbered(129))], { maxTools: 128 }, 'tool-search-count'],
  ['a thousand servers', several(1000, 1), { contextSize: 8192 }, 'tool-search-size'],
])('%s', (_name, servers, profile, reason) => {
  const catalog = buildCatalog(servers)
  const { toolbox: box, notes } = openContext({ profile, history: [], catalog: () => catalog }).tools()
  expect(notes[0]?.code).toBe(reason)
  expect(box.specs.length).toBe(reason ? 3 : catalog.specs.length)
  expect(box.tokens).toBeLessThan(Math.max(200, (profile.contextSize ?? 64_000) / 4))
})

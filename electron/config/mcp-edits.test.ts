import fc from 'fast-check'
import { parse } from 'jsonc-parser'
import { describe, expect, test } from 'vitest'
import { addEntries, removeEntry, restoreEntry, saveEntry, setEnabled } from './mcp-edits'
import { checkMcpText, readMcpText } from './mcp-text'

const entriesOf = (text) =>
  Object.fromEntries([...readMcpText(text).servers].map(([name, { entry }]) => [name, entry]))
const change = (text, name, changes, newName = name) => {
  const entry = entriesOf(text)[name]
  return saveEntry(text, { name: newName, entry: { ...entry, ...changes }, previous: { name, entry } })
}

/** Another host's reading of the file. */
function standardParse(text) {
  const errors = []
  const value = parse(text, errors, { allowTrailingComma: true })
  expect(errors).toEqual([])
  return value
}

const pieces = [
  '\\',
  '"',
  'C:',
  '.',
  'n',
  'u0041',
  '“',
  '”',
  ',',
  ']',
  ' ',
  '\n',
  '\u200b',
  '\u2028',
  '//',
  '%A%',
  '中',
  '--o=',
  "'",
  '\\\\nas',
]
const awkward = fc.oneof(
  fc.string(),
  fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join('')),
)
const pairs = fc.dictionary(fc.constantFrom('A', 'B', 'C'), awkward, { minKeys: 1, noNullPrototype: true })
const common = {
  enabled: fc.boolean(),
  callTimeout: fc.integer({ min: 1, max: 5000 }),
  protocol: fc.constant('legacy'),
}
const anyEntry = fc.oneof(
  fc.record(
    {
      transport: fc.constant('stdio'),
      command: fc.constantFrom('npx', 'C:\\new dir\\x.exe'),
      args: fc.array(awkward, { minLength: 1, maxLength: 4 }),
      env: pairs,
      ...common,
    },
    { requiredKeys: ['transport', 'command', 'enabled'] },
  ),
  fc.record(
    {
      transport: fc.constantFrom('http', 'sse', 'auto'),
      url: fc.constant('https://a.example/mcp'),
      headers: pairs,
      ...common,
    },
    { requiredKeys: ['transport', 'url', 'enabled'] },
  ),
)

const dialectEntries = [
  { command: 'npx', args: ['-y', 'a', 'b'], env: { A: '1', B: 2 } },
  { command: 'npx -y whole line', timeout: 30, disabled: false },
  { type: 'local', command: ['bun', 'x'], environment: { A: 'v' }, enabled: false },
  { command: { path: 'x', args: ['y'] } },
  { transport: { type: 'sse', url: 'https://b.example' } },
  { baseUrl: 'https://b.example', command: '', isActive: true, type: 'streamableHttp' },
  { httpUrl: 'https://b.example', headers: { A: '$A' }, excludeTools: ['t'] },
]

/** A file in any layout, with numbered comments between its tokens and an unknown key in each entry. */
const anyFile = fc
  .record({
    entries: fc.array(fc.constantFrom(...dialectEntries), { minLength: 1, maxLength: 3 }),
    gaps: fc.array(fc.constantFrom('', '', ' ', '\n', '\n  ', ' // #\n', '/* # */', '\n  // #\n  '), {
      minLength: 1,
      maxLength: 9,
    }),
    newline: fc.constantFrom('\n', '\r\n'),
    trailingComma: fc.boolean(),
  })
  .map(({ entries, gaps, newline, trailingComma }) => {
    const mcpServers = Object.fromEntries(
      entries.map((entry, index) => [`s${index}`, { mine: [index], ...entry, last: true }]),
    )
    const tokens = JSON.stringify({ theme: 'dark', mcpServers, zoom: 2 }).match(/"[^"]*"|\w+|./g)
    const spaced = tokens.map(
      (token, index) =>
        gaps[index % gaps.length].replace('#', `note${index}.`) +
        (trailingComma && /^[}\]]/.test(token) ? ',' : '') +
        token,
    )
    return spaced.join('').replaceAll('\n', newline)
  })

const commentsOf = (text) => text.match(/note\d+\./g) ?? []

describe('any edit of any file', () => {
  const runs = { numRuns: 400 }

  test('saving gives the entry back and keeps comments, order, unknown keys and line endings', () => {
    const property = fc.property(anyFile, anyEntry, fc.nat(), fc.boolean(), (text, entry, pick, renames) => {
      const before = entriesOf(text)
      const names = Object.keys(before)
      const old = names[pick % names.length]
      const name = renames ? '新 "name"' : old
      const next = saveEntry(text, { name, entry, previous: { name: old, entry: before[old] } })

      expect(Object.entries(entriesOf(next))).toEqual(
        names.map((key) => (key === old ? [name, entry] : [key, before[key]])),
      )
      expect(commentsOf(next)).toEqual(commentsOf(text))
      const [was, is] = [standardParse(text), standardParse(next)]
      expect(Object.keys(is)).toEqual(['theme', 'mcpServers', 'zoom'])
      expect(is.mcpServers[name]).toMatchObject({ mine: was.mcpServers[old].mine, last: true })
      if (text.includes('\r')) expect(next).not.toMatch(/[^\r]\n/)
    })
    fc.assert(property, runs)
  })

  test('adding only inserts, and other hosts read the same values', () => {
    const property = fc.property(anyFile, anyEntry, anyEntry, (text, one, two) => {
      const next = addEntries(text, { one, two })
      expect(Object.entries(entriesOf(next))).toEqual(Object.entries({ ...entriesOf(text), one, two }))
      expect(commentsOf(next)).toEqual(commentsOf(text))
      const { one: written, two: _two, ...others } = standardParse(next).mcpServers
      expect(others).toEqual(standardParse(text).mcpServers)
      expect([written.args, written.env, written.headers]).toEqual([one.args, one.env, one.headers])
    })
    fc.assert(property, runs)
  })

  test('switching changes nothing but the switch', () => {
    const property = fc.property(anyFile, fc.boolean(), (text, enabled) => {
      const next = setEnabled(text, 's0', enabled)
      expect(entriesOf(next)).toEqual({ ...entriesOf(text), s0: { ...entriesOf(text).s0, enabled } })
      expect(commentsOf(next)).toEqual(commentsOf(text))
      expect(standardParse(next).mcpServers.s0).toMatchObject({ mine: [0], last: true })
    })
    fc.assert(property, runs)
  })

  test('removing keeps the neighbours’ comments, and undoing brings everything back, also after other edits', () => {
    const property = fc.property(anyFile, fc.nat(), anyEntry, (text, pick, extra) => {
      const names = Object.keys(entriesOf(text))
      const name = names[pick % names.length]
      const { text: next, removed } = removeEntry(text, name)
      expect(Object.keys(standardParse(next).mcpServers)).toEqual(names.filter((key) => key !== name))
      expect(commentsOf(next)).toEqual(
        commentsOf(text).filter((comment) => !removed.source.includes(comment)),
      )
      expect(restoreEntry(next, removed)).toBe(text)

      const later = restoreEntry(addEntries(next, { extra }), removed)
      expect(entriesOf(later)).toEqual({ ...entriesOf(text), extra })
      expect(commentsOf(later).toSorted()).toEqual(commentsOf(text).toSorted())
      standardParse(later)
    })
    fc.assert(property, runs)
  })
})

const TIDY = `{
\t"mcpServers": {
\t\t"owl": {
\t\t\t"command": "npx",
\t\t\t"args": [
\t\t\t\t"-y", // no prompt
\t\t\t\t"owl"
\t\t\t],
\t\t\t"env": { "PORT": 80, "UNSET": null }
\t\t}
\t}
}
`

test('an edit touches only what changed, in the file’s own layout', () => {
  expect(change(TIDY, 'owl', {})).toBe(TIDY)
  expect(change(TIDY, 'owl', { args: ['-y', '-q', 'owl', '-v'] })).toBe(
    TIDY.replace('"owl"\n', '"-q",\n\t\t\t\t"owl",\n\t\t\t\t"-v"\n'),
  )
  expect(change(TIDY, 'owl', { env: { PORT: '80', A: 'b' } })).toBe(
    TIDY.replace('null }', 'null, "A": "b" }'),
  )
  expect(setEnabled(TIDY, 'owl', false)).toBe(TIDY.replace('null }', 'null },\n\t\t\t"disabled": true'))
})

test('an entry of another dialect keeps its keys until they are changed', () => {
  const text = '{ "servers": { "x1": { "name": "owl", "baseUrl": "https://a.example", "isActive": true } } }'
  expect(standardParse(change(text, 'owl', { enabled: false }, 'cat')).servers).toEqual({
    x1: { name: 'cat', baseUrl: 'https://a.example', disabled: true },
  })
  expect(
    Object.keys(standardParse(addEntries(text, entriesOf(TIDY.replace('"owl"', '"new"')))).servers),
  ).toEqual(['x1', 'new'])
})

test('unknown keys inside a nested transport survive', () => {
  const text = '{ "mcpServers": { "a": { "transport": { "type": "stdio", "command": "x", "mine": 1 } } } }'
  expect(standardParse(change(text, 'a', { command: 'y' })).mcpServers.a).toEqual({ command: 'y', mine: 1 })
})

test.each(['', '// mine', '{}', '{ "theme": "dark" }', '{\n  "mcpServers": {\n    // none yet\n  }\n}'])(
  'a server can be added to %j',
  (text) => {
    const next = addEntries(text, entriesOf(TIDY))
    expect(Object.keys(standardParse(next).mcpServers)).toEqual(['owl'])
    expect(next.match(/\/\/.*/g)).toEqual(text.match(/\/\/.*/g))
  },
)

test.each([
  'command',
  'transport',
  'url',
  'type',
  'name',
  'env',
  'mcp',
  'servers',
  'mcpServers',
  'inputs',
  '_own',
])('a server may be called %s', (name) => {
  const { owl } = entriesOf(TIDY)
  expect(entriesOf(addEntries('', { [name]: owl }))).toEqual({ [name]: owl })
})

test('an entry that was moved out of the list does not start, even when the list is empty', () => {
  for (const moved of [
    '"owl": { "command": "npx" }',
    '"off": { "mcpServers": { "owl": { "command": "npx" } } }',
  ]) {
    const { entry, problem } = readMcpText(`{ "mcpServers": {}, ${moved} }`).servers.get('owl')
    expect([entry, problem.code]).toEqual([undefined, 'entry-outside-list'])
    expect(entriesOf(TIDY.replace('{', `{ ${moved},`))).toEqual(entriesOf(TIDY))
  }
})

test('a name that is taken or empty, and an entry that could not be read back, are refused', () => {
  const { owl } = entriesOf(TIDY)
  const two = addEntries(TIDY, { cat: owl })
  expect(() => addEntries(TIDY, { owl })).toThrow('already a server')
  expect(() => change(two, 'cat', {}, 'owl')).toThrow('already a server')
  expect(() => addEntries(TIDY, { ' ': owl })).toThrow('needs a name')
  expect(() => addEntries(TIDY, { web: { transport: 'auto', url: 'nowhere', enabled: true } })).toThrow(
    'should look like',
  )
  expect(() => restoreEntry(two, removeEntry(TIDY, 'owl').removed)).toThrow('already a server')
})

test.each([
  ['{ "mcpServers": { "a": { "command": "x" "args": [] } } }', 'error', 'config-missing-comma', '"args"'],
  ['{ "mcpServers": { "a": { "command": npx } } }', 'error', 'config-unexpected', 'npx'],
  ['{ "mcpServers": { "a": { "command": "x" } }', 'error', 'config-ends-early', '}'],
  ['{ "mcpServers": null }', 'error', 'config-shape', '"mcpServers"'],
  ['{ "mcpServers": [1] }', 'error', 'config-shape', '"mcpServers"'],
  ['"mcpServers": { "a": { "command": "x" } }', 'error', 'config-unexpected', ':'],
  ['{ "mcpServers": { "a": { "command": "x", "args": [{}] } } }', 'error', 'entry-bad-value', '{}'],
  [
    '{ "mcpServers": { "a": { "command": "x" }, "a": { "command": "y" } } }',
    'error',
    'entry-duplicate',
    '"a"',
  ],
  ['{ "mcpServers": { "a": { "command": "x", "agrs": ["y"] } } }', 'warning', 'key-unused', '"agrs"'],
  ['{ "mcpServers": { "a": { "command": "C:\\new" } } }', 'warning', 'repair-backslashes', '"C:\\new"'],
])('the editor marks %s', (text, severity, code, marked) => {
  const found = checkMcpText(text).map((problem) => [
    problem.severity,
    problem.code,
    text.slice(problem.from, problem.to),
  ])
  expect(found).toEqual([[severity, code, marked]])
})

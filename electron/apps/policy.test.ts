import fc from 'fast-check'
import { expect, test } from 'vitest'
import { policyFor } from './policy'

const local = { isLocal: true, others: [] }
const given = (domain, neighbours = local) => policyFor({ connectDomains: [domain] }, neighbours).domains
const directivesOf = ({ policy }) =>
  Object.fromEntries(
    policy
      .split(/[;,]/)
      .map((directive) => directive.trim().split(/\s+/))
      .map(([name, ...sources]) => [name, sources]),
  )

test('an app that declares nothing gets no network', () => {
  const { sandbox: _flags, ...directives } = directivesOf(policyFor(undefined, local))
  expect(new Set(Object.values(directives).flat())).toEqual(
    new Set(["'none'", "'unsafe-inline'", 'data:', 'blob:']),
  )
  expect(directives['default-src']).toEqual(["'none'"])
})

test('each list reaches only its own directives', () => {
  const csp = {
    connectDomains: ['wss://live.example.com:8443'],
    resourceDomains: ['https://*.example.org'],
    frameDomains: ['player.example.net'],
  }
  expect(directivesOf(policyFor(csp, local))).toMatchObject({
    'connect-src': ['wss://live.example.com:8443'],
    'script-src': ["'unsafe-inline'", 'https://*.example.org'],
    'frame-src': ['https://player.example.net'],
    'base-uri': ["'none'"],
    'form-action': ["'none'"],
  })
})

test.each([
  ...['*', 'https:', 'https://*', 'https://*.com', 'https://example.com:*', "'unsafe-eval'", "'self'", ''],
  ...['parley:', 'parley://app', 'parley-view://other', 'file:///', 'data:', 'https://user@example.com'],
  ...[
    'https://a.com; script-src *',
    'https://a.com *',
    'https://a.com,b',
    'https://a.com\n',
    'https://a.com/;x',
  ],
])('refuses the domain %j, and says so', (domain) => {
  expect(policyFor({ connectDomains: [domain] }, local)).toEqual({
    ...policyFor(undefined, local),
    refusedDomains: [domain],
  })
})

test('no declaration adds a directive, or a source that is not a web address', () => {
  const plain = directivesOf(policyFor(undefined, local))
  const piece = fc.constantFrom(
    'https://',
    'parley:',
    '//',
    'a.com',
    '*',
    '*.',
    ';',
    ',',
    ' ',
    '\n',
    '/',
    "'",
    ':1',
  )
  const domain = fc.oneof(
    fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join('')),
    fc.jsonValue(),
  )
  const list = fc.constantFrom('connectDomains', 'resourceDomains', 'frameDomains', 'baseUriDomains')
  fc.assert(
    fc.property(fc.dictionary(list, fc.oneof(fc.array(domain), fc.jsonValue())), (csp) => {
      const directives = directivesOf(policyFor(csp, local))
      expect(Object.keys(directives)).toEqual(Object.keys(plain))
      for (const [name, sources] of Object.entries(directives))
        for (const added of sources.filter((source) => !plain[name].includes(source)))
          expect(added).toMatch(/^(https?|wss?):\/\/(\*\.)?[\w-]/i)
    }),
    { numRuns: 1000 },
  )
})

test('only the app of a local server may reach a private address', () => {
  for (const domain of [
    'http://localhost:3000',
    'http://192.168.1.1',
    'http://2130706433',
    'http://*.a.localhost',
  ]) {
    expect(given(domain)).toEqual([domain])
    expect(given(domain, { isLocal: false, others: [] })).toEqual([])
  }
})

test('no app may reach another MCP server', () => {
  const others = [new URL('http://127.0.0.1:3000/mcp'), new URL('https://mcp.example.com/mcp')]
  const reaches = (domain) => given(domain, { isLocal: true, others }).length > 0
  const theirs = [
    'http://localhost:3000',
    'ws://127.0.0.1:3000',
    'http://MCP.example.com',
    'https://*.example.com',
  ]
  expect(theirs.filter(reaches)).toEqual([])
  expect(['http://localhost:3001', 'https://cdn.example.com'].every(reaches)).toBe(true)
})

import { json } from 'node:stream/consumers'
import { isSpecType } from '@modelcontextprotocol/client'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { httpServer, problemOf, rawServer, ready } from '../../e2e/fixtures/harness'
import { readToolResult } from './tool-result'

const tool = (name, more = {}) => ({ name, inputSchema: { type: 'object' }, ...more })
const names = (tools) => tools.map(({ name }) => name)
const nested = (depth) => JSON.parse(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`)

/** A server of either era that answers in plain JSON. */
async function serving(era, results) {
  const all = {
    ...(era === 'modern'
      ? {
          'server/discover': () => ({
            supportedVersions: ['2026-07-28'],
            capabilities: { tools: {} },
            ttlMs: 0,
            cacheScope: 'private',
          }),
        }
      : {
          initialize: () => ({
            protocolVersion: '2025-11-25',
            capabilities: { tools: {} },
            serverInfo: { name: 'mock', version: '1' },
          }),
        }),
    ...results,
  }
  const url = await httpServer(async (request, response) => {
    const { id, method, params } = request.method === 'POST' ? await json(request) : {}
    if (!all[method]) return response.writeHead(method && id === undefined ? 202 : 405).end()
    const result = { ...all[method](params, request), ...(era === 'modern' && { resultType: 'complete' }) }
    return response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ jsonrpc: '2.0', id, result }))
  })
  return ready({ url })
}

test.each(['legacy', 'modern'])(
  '%s: a malformed tool hides only itself, and a bad block only itself',
  async (era) => {
    const outputSchema = { type: 'object', properties: { at: { type: 'string', format: 'date-time' } } }
    const deep = tool('deep', { inputSchema: { type: 'object', properties: nested(1000) } })
    const tools = [
      tool('good', { outputSchema }),
      { name: 'bare' },
      tool('number', { description: 5 }),
      7,
      tool('good'),
      deep,
      tool('last', { description: null, annotations: { title: null, readOnlyHint: true } }),
    ]
    const { server, call } = await serving(era, {
      'tools/list': () => ({ tools, nextCursor: null }),
      'tools/call': (params) => params.arguments,
    })
    expect(names(server.view.tools)).toEqual(['good', 'last'])
    expect(server.view.malformedTools.map(({ name, reason }) => [name, reason.split(':')[0]])).toEqual([
      ['bare', 'inputSchema'],
      ['number', 'description'],
      ['#4', 'Invalid input'],
      ['good', 'name'],
      ['deep', 'nested more than 128 levels deep'],
    ])

    const kept = { type: 'text', text: 'kept' }
    expect(await call('last', { content: [{ type: 'video' }, { ...kept, annotations: null }] })).toEqual({
      result: { content: [{ type: 'text', text: '{"type":"video"}' }, kept] },
      warning: { code: 'call-content-malformed', values: { count: 1 } },
    })
    const result = { content: [kept], structuredContent: { at: 'yesterday' } }
    expect(await call('good', result)).toMatchObject({ result, warning: { code: 'call-output-mismatch' } })
  },
)

test('2026 parameter headers are sent, and a tool that declares a bad one is hidden', async () => {
  const mirroring = (name, header) =>
    tool(name, {
      inputSchema: { type: 'object', properties: { region: { type: 'string', 'x-mcp-header': header } } },
    })
  const { server, call } = await serving('modern', {
    'tools/list': () => ({ tools: [mirroring('bad', 'has space'), mirroring('good', 'Region')] }),
    'tools/call': (_, request) => ({
      content: [{ type: 'text', text: request.headers['mcp-param-region'] }],
    }),
  })
  expect(names(server.view.malformedTools)).toEqual(['bad'])
  expect((await call('good', { region: 'east' })).result.content[0].text).toBe('east')
})

test('a JSON response past the limit fails its own call', async () => {
  const { call } = await serving('legacy', {
    'tools/list': () => ({ tools: [tool('big')] }),
    'tools/call': (params) => ({ content: [{ type: 'text', text: 'x'.repeat(params.arguments.size) }] }),
  })
  expect((await problemOf(call('big', { size: 65 * 1024 * 1024 }))).code).toBe('call-too-large')
  expect((await call('big', { size: 1 })).result.content).toEqual([{ type: 'text', text: 'x' }])
})

test('a long list is read to its end', async () => {
  const page = ({ cursor = '0' } = {}) => ({
    tools: [tool(cursor)],
    ...(cursor !== '99' && { nextCursor: String(Number(cursor) + 1) }),
  })
  expect((await serving('legacy', { 'tools/list': page })).server.view.tools).toHaveLength(100)
})

test('a list without end is cut, and says so', async () => {
  const page = ({ cursor = 'a' } = {}) => ({
    tools: Array.from({ length: 4000 }, (_, at) => tool(`${cursor}${at}`)),
    nextCursor: `${cursor}a`,
  })
  const { view } = (await serving('legacy', { 'tools/list': page })).server
  expect(view.tools).toHaveLength(10_000)
  expect(view.malformedTools).toEqual([
    { name: 'tools/list', reason: expect.stringContaining('10000 tools') },
  ])
})

test('cursors that go round in a circle end the list', async () => {
  const page = (name, nextCursor) => ({ tools: [tool(name)], nextCursor })
  const { server } = await ready(
    rawServer({ pages: { '': page('a', 'x'), x: page('b', 'y'), y: page('a', 'x') } }),
  )
  expect(server.view).toMatchObject({ tools: [tool('a'), tool('b')], malformedTools: [] })
})

test.each([
  [{ type: 'object' }, {}, undefined],
  [{ type: 'object' }, undefined, 'call-output-missing'],
  [
    {
      $schema: 'http://json-schema.org/draft-04/schema#',
      type: 'number',
      minimum: 1,
      exclusiveMinimum: true,
    },
    1,
    'call-output-mismatch',
  ],
  [{ type: 'string' }, Array(199_999).fill(0), 'call-output-mismatch'],
  [{ type: 'string' }, Array(200_000).fill(0), 'call-output-too-large'],
  [{ $ref: '#/nowhere' }, {}, 'call-output-unchecked'],
  [{ pattern: '(' }, 'text', 'call-output-unchecked'],
  [{ pattern: '^(a+)+$' }, `${'a'.repeat(60)}!`, 'call-output-unchecked'],
])('output checked against %j is kept', (outputSchema, structuredContent, code) => {
  const { result, warning } = readToolResult({ structuredContent }, tool('any', { outputSchema }))
  expect(result.structuredContent).toEqual(structuredContent)
  expect(warning?.code).toBe(code)
})

test('whatever a tool returns becomes a valid result', () => {
  const value = fc.oneof(fc.jsonValue(), fc.constant(nested(5000)))
  const raw = fc.record(
    { content: fc.oneof(value, fc.array(value)), isError: value, structuredContent: value },
    { requiredKeys: [] },
  )
  fc.assert(
    fc.property(raw, (given) =>
      isSpecType.CallToolResult(JSON.parse(JSON.stringify(readToolResult(given).result))),
    ),
  )
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { callsIn, faultIn, toModelRequest, toResult } from './conversion'

const text = (value) => ({ type: 'text', text: value })
const toolUse = (id, name = 'look') => ({ type: 'tool_use', id, name, input: { id } })
const result = (toolUseId) => ({ type: 'tool_result', toolUseId, content: [text(`for ${toolUseId}`)] })
const user = (...content) => ({ role: 'user', content })
const assistant = (...content) => ({ role: 'assistant', content })
const params = (...messages) => ({ maxTokens: 10, messages })

test.each([
  ['Tool result missing in request', [assistant(toolUse('a'))]],
  ['Tool result missing in request', [assistant(toolUse('a'), toolUse('b')), user(result('a'))]],
  ['Tool result missing in request', [assistant(toolUse('a')), user(text('hi')), user(result('a'))]],
  ['Tool results mixed with other content', [assistant(toolUse('a')), user(result('a'), text('hi'))]],
  ['Tool result without a matching tool use', [user(result('a'))]],
  ['Tool use belongs to the assistant, and its results to the user', [user(toolUse('a')), user(result('a'))]],
  [
    'More than 50 rounds of tool use',
    Array.from({ length: 51 }, () => [assistant(toolUse('a')), user(result('a'))]).flat(),
  ],
])('refuses: %s', (fault, messages) => {
  expect(faultIn(params(...messages))).toBe(fault)
})

test('in any request that is let through, every call reaches the model with its own result', () => {
  const id = fc.constantFrom('a', 'b')
  const blocks = fc.array(fc.oneof(fc.constant(text('x')), id.map(toolUse), id.map(result)), { maxLength: 2 })
  const stray = fc
    .tuple(fc.constantFrom(user, assistant), blocks)
    .map(([role, content]) => [role(...content)])
  const round = fc
    .shuffledSubarray(['a', 'b'])
    .map((ids) => [assistant(...ids.toSorted().map((one) => toolUse(one))), user(...ids.map(result))])
  fc.assert(
    fc.property(fc.array(fc.oneof(stray, round, round), { maxLength: 4 }), (groups) => {
      const request = params(...groups.flat())
      fc.pre(!faultIn(request))
      const calls = toModelRequest(request).turns.flatMap((turn) => turn.calls ?? [])
      expect(calls).toHaveLength(
        request.messages.flatMap(({ content }) => content).filter(({ type }) => type === 'tool_use').length,
      )
      for (const call of calls) expect(call.result.content).toEqual([text(`for ${call.id}`)])
    }),
  )
})

test("a tool name that providers refuse goes out safe and comes back as the server's own", () => {
  const request = {
    ...params(user(text('hi'))),
    tools: [{ name: 'weather.获取', inputSchema: { type: 'object' } }],
  }
  const [{ name }] = toModelRequest(request).tools
  expect(name).toMatch(/^[A-Za-z][\w-]{0,63}$/)
  const reply = { finish: { kind: 'complete' }, calls: [{ id: 'c', name, arguments: '{"city":"北京"}' }] }
  expect(
    toResult({ text: '', calls: callsIn(reply, request) }, { model: 'm', finish: reply.finish }),
  ).toEqual({
    role: 'assistant',
    model: 'm',
    stopReason: 'toolUse',
    content: [{ type: 'tool_use', id: 'c', name: 'weather.获取', input: { city: '北京' } }],
  })
  expect(callsIn(reply, { ...request, toolChoice: { mode: 'none' } })).toEqual([])
  expect(callsIn({ ...reply, finish: { kind: 'length' } }, request)).toEqual([])
})

test.each([
  ['complete', 'endTurn'],
  ['length', 'maxTokens'],
  ['stop-sequence', 'stopSequence'],
])('finish %s is %s', (kind, stopReason) => {
  expect(toResult({ text: 'a', calls: [] }, { model: 'm', finish: { kind } }).stopReason).toBe(stopReason)
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { limitResponse, MessageBuffer, TOO_LARGE } from './message-limit'
import { createReplyQueue } from './reply-queue'
import { readLine } from './stdio'

function linesOf(text, chunkSize, limit) {
  const bytes = Buffer.from(text)
  const buffer = new MessageBuffer(limit)
  const lines = []
  for (let start = 0; start < bytes.length; start += chunkSize)
    lines.push(...buffer.lines(bytes.subarray(start, start + chunkSize)))
  return lines.map(String)
}

const line = fc.string({ unit: 'grapheme' })
const chunkSize = fc.integer({ min: 1, max: 700 })
const memberOrder = fc.shuffledSubarray(['jsonrpc', 'id', 'result'], { minLength: 3 })
const inOrder = (order, frame) => JSON.stringify(Object.fromEntries(order.map((key) => [key, frame[key]])))

test('lines come out whole however the bytes are cut', () => {
  fc.assert(
    fc.property(fc.array(line), chunkSize, (lines, size) => {
      expect(linesOf(lines.map((text) => `${text}\n`).join(''), size)).toEqual(lines)
    }),
  )
})

test('an oversized response becomes an error for its own id, wherever the id stands', () => {
  fc.assert(
    fc.property(
      memberOrder,
      fc.nat(),
      chunkSize,
      fc.constantFrom('', 'data: '),
      (order, id, size, prefix) => {
        const frame = inOrder(order, { jsonrpc: '2.0', id, result: { text: 'x'.repeat(2000), id: id + 1 } })
        const [first, second] = linesOf(`${prefix}${frame}\r\nnext\n`, size, 1000)
        expect(JSON.parse(first.slice(prefix.length))).toMatchObject({ id, error: { message: TOO_LARGE } })
        expect(second).toBe('next')
      },
    ),
  )
})

test("a server's oversized request does not fail our call with the same id", () => {
  const request = JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'sampling/createMessage',
    params: { result: 'x'.repeat(2000) },
  })
  expect(linesOf(`${request}\n`, 100, 1000)).toEqual([expect.stringMatching(/^: dropped/)])
})

test('an event cannot dodge the limit by spreading over lines', async () => {
  const events = (text) =>
    limitResponse(new Response(text, { headers: { 'content-type': 'text/event-stream' } }), 1000).text()
  expect(await events('data: x\r\n\r\n'.repeat(500))).toBe('data: x\r\n\r\n'.repeat(500))
  await expect(events('data: x\n'.repeat(500))).rejects.toThrow(/larger than/)
})

test('a message is found behind any banner', () => {
  fc.assert(
    fc.property(line, memberOrder, fc.jsonValue(), (noise, order, result) => {
      const text = inOrder(order, { jsonrpc: '2.0', id: 1, result })
      expect(readLine(noise + text)).toEqual({ noise, frame: JSON.parse(text) })
    }),
  )
})

test('a message that opens with an unusual member is still read', () => {
  expect(readLine('{"extra":1,"jsonrpc":"2.0","id":1,"result":{}}').frame).toMatchObject({ id: 1 })
})

test.each([
  ['{"jsonrpc":"2.0","id":4,"result":{"value":NaN}}', 4],
  ['{"result":{"value":NaN},"jsonrpc":"2.0","id":4}', 4],
  ['{"jsonrpc":"2.0","id":4,"result":{"cut', 4],
  ['Sending {"jsonrpc":"2.0","id":4,"result":{"cut', undefined],
  ['{"jsonrpc":"2.0","id":4,"method":"ping","par', undefined],
  ['{"id":4,"result":"a line of a log"}', undefined],
])('the broken line %s answers the request %s', (text, id) => {
  expect(readLine(text)).toEqual({ noise: text, frame: id && { jsonrpc: '2.0', id } })
})

test('replies go a few at a time, and those that a server leaves unread do not pile up', async () => {
  const taken = Promise.withResolvers()
  const sent = []
  const inTurn = createReplyQueue()
  const reply = (_, id) => inTurn(() => (sent.push(id), taken.promise))
  const waiting = Array.from({ length: 1006 }, reply)
  await expect(reply()).rejects.toThrow('1000 replies unread')
  expect(sent).toHaveLength(6)
  taken.resolve()
  await Promise.all(waiting)
  await reply(undefined, 1006)
  expect(sent).toEqual(Array.from({ length: 1007 }, (_, id) => id))
})

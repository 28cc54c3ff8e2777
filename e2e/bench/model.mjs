import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { setTimeout as delay } from 'node:timers/promises'
import { now } from './driver.mjs'

const CHUNK_LENGTH = 4
const CHUNKS_PER_SECOND = 500

/** A Chat Completions server that paces its text, and notes when each request came and each answer ended. */
export async function startModel() {
  const queue = []
  const server = createServer(async (request, response) => {
    await buffer(request)
    const arrived = now()
    const { step, resolve } = queue.shift()
    const write = (delta, reason = null) =>
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason: reason }] })}\n\n`)
    response.writeHead(200, { 'content-type': 'text/event-stream', 'access-control-allow-origin': '*' })
    const { reasoning = '', text = '', call, rate = CHUNKS_PER_SECOND } = step
    let sent = 0
    for (const [field, whole] of Object.entries({ reasoning_content: reasoning, content: text })) {
      for (let at = 0; at < whole.length; at += CHUNK_LENGTH) {
        const early = arrived + (sent++ / rate) * 1000 - now()
        if (early > 0) await delay(early)
        write({ [field]: whole.slice(at, at + CHUNK_LENGTH) })
      }
    }
    if (call)
      write({ tool_calls: [{ index: 0, id: `call_${queue.length}`, type: 'function', function: call }] })
    write({}, call ? 'tool_calls' : 'stop')
    response.end('data: [DONE]\n\n')
    resolve({ arrived, ended: now() })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    baseUrl: `http://127.0.0.1:${server.address().port}/v1`,
    answer: (step) => new Promise((resolve) => queue.push({ step, resolve })),
    close: () => server.close().closeAllConnections(),
  }
}

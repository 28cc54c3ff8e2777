import { join, resolve } from 'node:path'
import { nodeEntry, readRecord } from '../../fixtures/launch'
import { serveHttp } from '../../fixtures/plain-http'
import { respond } from '../../fixtures/unsound-server.mjs'
import { test as base, button, expect, say, untilIdle } from '../../support/chat'

async function answerOverHttp({ message, url }, response) {
  if (!message) return response.writeHead(405).end()
  const peer = {
    write: (...lines) =>
      new Promise((done) => response.write(lines.map((line) => `data: ${line}\n\n`).join(''), done)),
    die: () => response.destroy(),
    isOpen: () => !response.destroyed,
  }
  response.writeHead(message.method && 'id' in message ? 200 : 202, { 'content-type': 'text/event-stream' })
  response.flushHeaders()
  await respond(message, peer, Object.fromEntries(url.searchParams))
  return response.end()
}

export const test = base.extend({
  /** Gives entries for servers that fail, and the marks of the calls that have reached any of them. */
  unsound: async ({ parley }, provide) => {
    const record = join(parley.home, 'calls.jsonl')
    const http = await serveHttp(answerOverHttp)
    const script = resolve('e2e/fixtures/unsound-server.mjs')
    await provide({
      stdio: (how?) => nodeEntry(script, JSON.stringify({ ...how, record })),
      http: (how?) => ({
        type: 'http',
        url: `${http.origin}/mcp?${new URLSearchParams({ ...how, record })}`,
      }),
      received: () => readRecord(record),
    })
    await parley.quit()
    http.close()
  },
})

export const callTo = (server, mark, fault?) => ({
  name: new RegExp(`${server}_+work`),
  arguments: { mark, fault },
})

/** Sends the next message, in which each of `servers` is called, and gives the marks of those calls. */
export async function expectWorking(page, model, servers, after) {
  const marks = servers.map((server) => `${server} after ${after}`)
  for (const [at, server] of servers.entries()) model.reply({ calls: [callTo(server, marks[at])] })
  model.reply({ text: `Well after ${after}.` })
  await say(page, 'And now?')
  for (const mark of marks) {
    await button(page.getByRole('log').getByRole('group').filter({ hasText: mark }), 'Allow once').click()
    await expect.poll(() => JSON.stringify(model.requests.at(-1))).toContain(`Worked on ${mark}`)
  }
  await expect(page.getByRole('article').last()).toContainText(`Well after ${after}.`)
  await untilIdle(page)
  return marks
}

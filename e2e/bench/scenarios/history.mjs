import { setTimeout as delay } from 'node:timers/promises'
import { now } from '../driver.mjs'
import { isIdle, newChat, press, shows } from '../page.mjs'

export const rows = [
  ['Open a chat of 200 messages', 'open', 'ms'],
  ['Enter until the request arrives, in that chat', 'send', 'ms'],
  ['Open a chat of 10,000 messages', 'openLong', 'ms', 'open'],
]

export const prepare = (bench) =>
  bench.prepare('parley', 'history', {
    servers: { fixture: bench.fixture('server.mjs') },
    chats: [
      { title: 'Usual', length: 200 },
      { title: 'Long', length: 10_000 },
    ],
  })

async function openChat(app, title) {
  const started = now()
  await app.evaluate(press, title)
  return (await app.until(shows, `End of ${title}`)) - started
}

export const round = (bench) =>
  bench.using('parley', 'history', async (app) => {
    await app.until(() => /Tools: [1-9]/.test(document.body.textContent))
    await delay(2000)
    const open = await openChat(app, 'Usual')
    await delay(1000)
    const answered = bench.model.answer({ text: 'Done' })
    await app.type('More')
    const started = now()
    await app.enter()
    const send = (await answered).arrived - started
    await app.until(isIdle)
    bench.record({ open, send, openLong: await openChat(app, 'Long') })
    await app.evaluate(newChat)
  })

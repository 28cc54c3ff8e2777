import { setTimeout as delay } from 'node:timers/promises'
import { addChats } from '../content.mjs'
import { now } from '../driver.mjs'
import { isIdle, newChat, press, shows } from '../page.mjs'

export const rows = [
  ['Open a chat of 200 messages', 'open', 'ms'],
  ['Enter until the request arrives, in that chat, the first time after launch', 'send', 'ms'],
  ['The same for the next message', 'sendAgain', 'ms'],
  ['Open a chat of 10,000 messages, against one of 200', 'openLong', 'ms', 'openAgain'],
  ['Frames over 50 ms while scrolling through it', 'slowScrollFrames', ''],
  ['The longest of those frames', 'longestScrollFrame', 'ms'],
  ['Enter until the request arrives, in that chat, against a bare request', 'sendLong', 'ms', 'bareLong'],
  ['Erase such a chat', 'erase', 'ms'],
  ['The longest that the main process did not answer meanwhile', 'eraseStall', 'ms'],
]

const LONG = 10_000

export const prepare = (bench) =>
  bench.prepare('parley', 'history', {
    servers: { fixture: bench.fixture('server.mjs') },
    chats: [
      { title: 'Usual', length: 200 },
      { title: 'Another', length: 200 },
    ],
  })

/** Runs in the page. Goes up from the end at 7,200 pixels a second, then leaps as a dragged scroll bar does. */
async function scrollThrough() {
  const log = document.querySelector('[role=log]')
  const frames = []
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())))
  let last = await frame()
  async function move(top) {
    if (top !== undefined) log.scrollTop = top
    const time = await frame()
    frames.push(time - last)
    last = time
  }
  log.dispatchEvent(new WheelEvent('wheel', { deltaY: -1 }))
  for (let step = 0; step < 180; step++) await move(log.scrollTop - 120)
  for (const share of [0.7, 0.4, 0.9, 0]) {
    await move(log.scrollHeight * share)
    for (let rest = 0; rest < 15; rest++) await move()
  }
  return {
    slowScrollFrames: frames.filter((time) => time > 50).length,
    longestScrollFrame: Math.max(...frames),
  }
}

/** Runs in the page. */
async function erase(chatId) {
  const started = performance.now()
  let [ended, eraseStall] = [0, 0]
  void window.parley.invoke('chat.remove', chatId).then(() => (ended = performance.now()))
  while (!ended) {
    const asked = performance.now()
    await window.parley.invoke('app.dataFolder')
    eraseStall = Math.max(eraseStall, performance.now() - asked)
    await new Promise((resolve) => setTimeout(resolve, 5))
  }
  return { erase: ended - started, eraseStall }
}

/** The least that a request of this size costs: writing it as JSON, and posting it. */
async function bareRequest({ model }, size) {
  const messages = Array.from({ length: LONG }, () => ({ content: 'x'.repeat(size / LONG) }))
  const answered = model.answer({ text: 'Done' })
  const started = now()
  await (await fetch(model.baseUrl, { method: 'POST', body: JSON.stringify({ messages }) })).text()
  return (await answered).arrived - started
}

export async function round(bench) {
  const [longId] = addChats(bench.homeOf('history'), [{ title: 'Long', length: LONG }])
  await bench.using('parley', 'history', async (app) => {
    async function openChat(title) {
      const started = now()
      await app.evaluate(press, title)
      const time = (await app.until(shows, `End of ${title}`)) - started
      await delay(700)
      return time
    }

    async function send(title) {
      const answered = bench.model.answer({ text: `End of ${title}` })
      await app.type('More')
      await delay(300)
      const started = now()
      await app.enter()
      const { arrived } = await answered
      await app.until(isIdle)
      await delay(300)
      return arrived - started
    }

    await app.until(() => /Tools: [1-9]/.test(document.body.textContent))
    await delay(1500)
    bench.record({ open: await openChat('Usual'), send: await send('Usual'), sendAgain: await send('Usual') })
    bench.record({ openLong: await openChat('Long'), ...(await app.evaluate(scrollThrough)) })
    await app.until(shows, 'Question 0')
    bench.record({ sendLong: await send('Long'), bareLong: await bareRequest(bench, 11_000_000) })
    bench.record({ openAgain: await openChat('Another') })
    await app.evaluate(newChat)
    bench.record(await app.evaluate(erase, longId))
  })
}

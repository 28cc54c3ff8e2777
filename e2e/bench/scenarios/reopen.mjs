import { setTimeout as delay } from 'node:timers/promises'
import { hugeAnswers } from '../content.mjs'
import { now } from '../driver.mjs'
import { press, shows } from '../page.mjs'
import { framesSeen, watchFrames } from '../streaming.mjs'

const titles = { long: 'a 400 KB answer', code: 'a 3,000-line code block', table: 'a 1,000-row table' }

export const rows = Object.entries(titles).flatMap(([name, title]) => [
  [`Open a chat that holds ${title}`, `${name}Open`, 'ms'],
  ['Longest frame until all of it is drawn (0: none over 50 ms)', `${name}Frame`, 'ms'],
])

export function prepare(bench) {
  const answers = hugeAnswers(3)
  const chats = Object.keys(titles).map((title) => ({ title, length: 2, answer: () => answers[title].text }))
  return bench.prepare('parley', 'reopen', { chats: [{ title: 'small', length: 2 }, ...chats] })
}

export const round = (bench) =>
  bench.using('parley', 'reopen', async (app) => {
    async function open(title) {
      const started = now()
      await app.until(press, title)
      return (await app.until(shows, `End of ${title}`)) - started
    }
    for (const name of Object.keys(titles)) {
      await open('small')
      await delay(500)
      await app.evaluate(watchFrames)
      const opened = await open(name)
      await app.until(() => !document.querySelector('[data-undrawn]'))
      await delay(500)
      const { long } = await app.evaluate(framesSeen)
      bench.record({ [`${name}Open`]: opened, [`${name}Frame`]: Math.max(0, ...long) })
    }
    await open('small')
  })

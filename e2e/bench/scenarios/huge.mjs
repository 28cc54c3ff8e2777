// Streams at five times the usual rate, the 40 KB yardstick too, and only in the first round: that takes 100 s.
import { setTimeout as delay } from 'node:timers/promises'
import { hugeAnswers, longAnswer } from '../content.mjs'
import { now } from '../driver.mjs'
import { newChat } from '../page.mjs'
import { stream } from '../streaming.mjs'

const RATE = 2500
const KEYS = 20

const titles = {
  long: 'a 400 KB answer',
  code: 'a 3,000-line code block',
  table: 'a 1,000-row table',
  chinese: 'a long Chinese answer',
  reasoning: '80 KB of reasoning',
}

export const rows = Object.entries(titles).flatMap(([name, title]) => [
  [`CPU per KB of ${title}, against the 40 KB one`, `${name}PerKb`, 'ms', 'usualPerKb'],
  ['Slowest key to its frame, near the end of it', `${name}Key`, 'ms'],
])

export const prepare = (bench) => bench.prepare('parley', 'huge')

async function slowestKey(app, after) {
  await delay(after)
  let slowest = 0
  for (let count = 1; count <= KEYS; count++) {
    const pressed = now()
    await app.type('k')
    const drawn = await app.until((length) => document.activeElement.value.length === length, count)
    slowest = Math.max(slowest, drawn - pressed)
    await delay(60)
  }
  return slowest
}

export async function round(bench, number) {
  if (number) return
  await bench.using('parley', 'huge', async (app) => {
    async function measure(name, step, { types }) {
      const whole = (step.reasoning ?? '') + step.text
      const duration = (whole.length / 4 / RATE) * 1000
      const typing = types ? () => slowestKey(app, duration - 2000) : undefined
      const { cpu, during } = await stream(bench, app, { ...step, rate: RATE }, typing)
      bench.record({ [`${name}PerKb`]: (cpu * 1e6) / Buffer.byteLength(whole), [`${name}Key`]: during })
      await app.evaluate(newChat)
      await app.until(() => !document.querySelector('[role=log]') && document.activeElement.id === 'composer')
      await app.type('x')
    }
    // Compiling the app's own code would otherwise count against the yardstick alone.
    await measure('warming', { text: longAnswer(0) }, { types: false })
    await measure('usual', { text: longAnswer(1) }, { types: false })
    for (const [name, step] of Object.entries(hugeAnswers(2))) await measure(name, step, { types: true })
  })
}

import { setTimeout as delay } from 'node:timers/promises'
import { LAST_WORDS, longAnswer } from '../content.mjs'
import { newChat, shows } from '../page.mjs'

export const rows = [
  ['CPU to stream a 40 KB answer', 'parleyCpu', 's', 'blankCpu'],
  ['Last chunk to last text on screen', 'parleyLastChunk', 'ms', 'blankLastChunk'],
  ['Frames over 50 ms in that stream', 'parleyLongFrames', '', 'blankLongFrames'],
  ['Memory after it', 'parleyStreamMemory', 'MiB', 'blankStreamMemory'],
]

const PROGRAMS = ['blank', 'parley']

export async function prepare(bench) {
  for (const program of PROGRAMS) await bench.prepare(program, `stream-${program}`)
}

export async function round(bench, number) {
  for (const program of PROGRAMS) {
    await bench.using(program, `stream-${program}`, async (app) => {
      await delay(2000)
      await app.evaluate(() => {
        window.longFrames = 0
        new PerformanceObserver((list) => (window.longFrames += list.getEntries().length)).observe({
          type: 'long-animation-frame',
        })
      })
      const before = app.cpuSeconds()
      const answered = bench.model.answer({ text: longAnswer(number) })
      await app.enter()
      const { ended } = await answered
      const shown = await app.until(shows, LAST_WORDS)
      await delay(1000)
      bench.record({
        [`${program}Cpu`]: app.cpuSeconds() - before,
        [`${program}LastChunk`]: shown - ended,
        [`${program}LongFrames`]: await app.evaluate(() => window.longFrames),
        [`${program}StreamMemory`]: app.mebibytes(),
      })
      if (program === 'parley') await app.evaluate(newChat)
    })
  }
}

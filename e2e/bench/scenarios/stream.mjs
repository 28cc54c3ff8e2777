import { setTimeout as delay } from 'node:timers/promises'
import { longAnswer } from '../content.mjs'
import { newChat } from '../page.mjs'
import { stream } from '../streaming.mjs'

export const rows = [
  ['CPU to stream a 40 KB answer', 'parleyCpu', 's', 'blankCpu'],
  ['Frames with new text, each second', 'parleyDraws', '', 'blankDraws'],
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
      const figures = await stream(bench, app, { text: longAnswer(number) })
      bench.record({
        [`${program}Cpu`]: figures.cpu,
        [`${program}Draws`]: figures.drawsPerSecond,
        [`${program}LastChunk`]: figures.lastChunk,
        [`${program}LongFrames`]: figures.longFrames,
        [`${program}StreamMemory`]: app.mebibytes(),
      })
      if (program === 'parley') await app.evaluate(newChat)
    })
  }
}

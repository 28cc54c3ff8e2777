import { setTimeout as delay } from 'node:timers/promises'
import { LAST_WORDS } from './content.mjs'
import { shows } from './page.mjs'

/** Runs in the page. Notes each frame in which the transcript changed, and the length of each over 50 ms. */
export function watchFrames() {
  window.frameWatch?.stop()
  const log = () => document.querySelector('[role=log]')
  const watch = { drawn: [], long: [] }
  let frame
  const changed = () =>
    (frame ??= requestAnimationFrame(() => {
      frame = undefined
      watch.drawn.push(performance.now())
    }))
  const changes = new MutationObserver(
    (records) => records.some(({ target }) => log()?.contains(target)) && changed(),
  )
  changes.observe(document.body, { subtree: true, childList: true, characterData: true })
  // What a textarea holds is out of an observer's sight.
  log()?.addEventListener('input', changed)
  const frames = new PerformanceObserver((list) =>
    watch.long.push(...list.getEntries().map(({ duration }) => duration)),
  )
  frames.observe({ type: 'long-animation-frame' })
  window.frameWatch = { watch, stop: () => [changes, frames].forEach((observer) => observer.disconnect()) }
}

export const framesSeen = () => window.frameWatch.watch

function isAtEnd() {
  const { scrollHeight, scrollTop, clientHeight } = document.querySelector('[role=log]')
  return scrollHeight - scrollTop - clientHeight < 10
}

/** Sends what is in the composer and has the model answer with `step`, while `meanwhile` runs. */
export async function stream(bench, app, step, meanwhile) {
  await app.evaluate(watchFrames)
  const before = app.cpuSeconds()
  const answered = bench.model.answer(step)
  await app.enter()
  const during = meanwhile?.()
  const { arrived, ended } = await answered
  const shown = await app.until(shows, LAST_WORDS)
  await delay(1000)
  const cpu = app.cpuSeconds() - before
  if (!(await app.evaluate(isAtEnd))) throw new Error('The view did not follow the text')
  const { drawn, long } = await app.evaluate(framesSeen)
  return {
    cpu,
    drawsPerSecond: drawn.length / ((ended - arrived) / 1000),
    lastChunk: shown - ended,
    longFrames: long.length,
    during: await during,
  }
}

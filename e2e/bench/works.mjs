// Each work takes a running app and the model, and gives figures by name.
import { setTimeout as delay } from 'node:timers/promises'
import { LAST_WORDS, longAnswer } from './content.mjs'
import { now } from './driver.mjs'

const LOOP_STEPS = 20

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]

const shows = (text) => {
  const log = document.querySelector('[role=log]')
  return (log?.value ?? log?.textContent)?.includes(text)
}

const isIdle = () => document.querySelector('[role=log]')?.ariaBusy === 'false'

function press(label) {
  const target = [...document.querySelectorAll('button')].find(
    (button) => button.textContent === label && !button.disabled,
  )
  target?.click()
  return Boolean(target)
}

async function openChat(app, title) {
  const started = now()
  await app.evaluate(press, title)
  return (await app.until(shows, `End of ${title}`)) - started
}

export async function idle(app) {
  await delay(app.started + 5000 - now())
  return { launch: app.launchTime, idleMemory: app.mebibytes() }
}

export async function stream(app, model, round) {
  await app.evaluate(() => {
    window.longFrames = 0
    new PerformanceObserver((list) => (window.longFrames += list.getEntries().length)).observe({
      type: 'long-animation-frame',
    })
  })
  const before = app.cpuSeconds()
  const answered = model.answer({ text: longAnswer(round) })
  await app.enter()
  const { ended } = await answered
  const shown = await app.until(shows, LAST_WORDS)
  await delay(1000)
  return {
    streamCpu: app.cpuSeconds() - before,
    lastChunk: shown - ended,
    longFrames: await app.evaluate(() => window.longFrames),
    streamMemory: app.mebibytes(),
  }
}

export async function loop(app, model) {
  await app.until(() => /Tools: [1-9]/.test(document.body.textContent))
  await app.evaluate(press, 'New chat')
  await app.until(() => !document.querySelector('[role=log]') && document.activeElement.id === 'composer')
  const call = { name: 'fixture__echo', arguments: '{"text":"hello"}' }
  const steps = [
    ...Array.from({ length: LOOP_STEPS + 1 }, () => model.answer({ call })),
    model.answer({ text: 'Done' }),
  ]
  await app.type('Loop')
  await app.enter()
  await app.until(press, 'Allow for this chat')
  // The first step waited for the approval.
  const times = (await Promise.all(steps)).slice(1)
  await app.until(isIdle)
  return { step: median(times.slice(1).map(({ arrived }, at) => arrived - times[at].ended)) }
}

export async function history(app, model) {
  const open = await openChat(app, 'Usual')
  await delay(1000)
  const answered = model.answer({ text: 'Done' })
  await app.type('More')
  const started = now()
  await app.enter()
  const send = (await answered).arrived - started
  await app.until(isIdle)
  return { open, send, openLong: await openChat(app, 'Long') }
}

export async function search(app) {
  async function time(text) {
    const started = now()
    const answer = await app.evaluate(
      (query) => window.parley.invoke('search.messages', { text: query }),
      text,
    )
    if (!answer.ok) throw new Error(JSON.stringify(answer.problem))
    return now() - started
  }
  await time('warm')
  return { search: await time('End of Other 4321'), searchShort: await time('天气') }
}

export async function whenServersAreUp(app) {
  await app.until(() => Number(/Tools: (\d+)/.exec(document.body.textContent)?.[1]) >= 220)
  return {}
}

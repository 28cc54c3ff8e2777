import { resolve } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { run } from '../../../scripts/steps/run.mjs'
import { median } from '../bench.mjs'
import { press, shows } from '../page.mjs'
import { invoke, openNewChat, script, takeTurn, untilTools } from '../servers.mjs'

const STEPS = 20
const LONG_LOOP = 200

export const rows = [
  ['One step of a 20-step loop, beside a bare loop with no window', 'step', 'ms', 'bareStep'],
  ['One of the last 20 steps of 200', 'lateStep', 'ms', 'step'],
  ['One step in a chat of 200 messages', 'stepInChat', 'ms', 'step'],
]

export const prepare = (bench) =>
  bench.prepare('parley', 'loop', {
    servers: { fixture: bench.fixture('server.mjs') },
    chats: Array.from({ length: 10 }, (_, at) => ({ title: `Usual ${at}`, length: 200 })),
  })

/** One more than is timed, since the first waits for consent. */
const echoes = (count) => Array.from({ length: count + 1 }, () => ['fixture__echo', { text: 'hello' }])

/** The median of the last steps, each from the end of a response to the next request. */
const stepOf = (times) =>
  median(times.slice(-STEPS).map(({ arrived }, at) => arrived - times.at(at - STEPS - 1).ended))

async function bareLoop(bench) {
  const { executable, flags } = JSON.parse(process.env.PARLEY_BENCH)
  const env = {
    PARLEY_HOME: bench.homeOf('loop-bare'),
    BENCH_MODEL: bench.model.baseUrl,
    BENCH_SERVER: JSON.stringify(bench.fixture('server.mjs')),
  }
  const answered = script(bench.model, echoes(STEPS))
  await run(executable, [resolve('e2e/bench/bare/loop.cjs'), ...flags], { env, stdio: 'ignore' })
  return answered
}

export async function round(bench, number) {
  bench.record({ bareStep: stepOf(await bareLoop(bench)) })
  await bench.using('parley', 'loop', async (app) => {
    const loop = async (count) => stepOf(await takeTurn(app, bench.model, echoes(count)))
    await invoke(app, 'settings.update', { maxSteps: LONG_LOOP + 2 })
    await untilTools(app)
    await openNewChat(app)
    const step = await loop(STEPS)
    await openNewChat(app)
    const lateStep = await loop(LONG_LOOP)
    await app.evaluate(press, `Usual ${number}`)
    await app.until(shows, `End of Usual ${number}`)
    await delay(500)
    bench.record({ step, lateStep, stepInChat: await loop(STEPS) })
    await openNewChat(app)
  })
}

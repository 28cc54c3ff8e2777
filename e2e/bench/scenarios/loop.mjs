import { median } from '../bench.mjs'
import { isIdle, newChat, press } from '../page.mjs'

const STEPS = 20

export const rows = [['One step of a 20-step loop', 'step', 'ms']]

export const prepare = (bench) =>
  bench.prepare('parley', 'loop', { servers: { fixture: bench.fixture('server.mjs') } })

export const round = (bench) =>
  bench.using('parley', 'loop', async (app) => {
    await app.until(() => /Tools: [1-9]/.test(document.body.textContent))
    const call = { name: 'fixture__echo', arguments: '{"text":"hello"}' }
    const steps = [
      ...Array.from({ length: STEPS + 1 }, () => bench.model.answer({ call })),
      bench.model.answer({ text: 'Done' }),
    ]
    await app.enter()
    await app.until(press, 'Allow for this chat')
    // The first step waited for the approval.
    const times = (await Promise.all(steps)).slice(1)
    await app.until(isIdle)
    bench.record({ step: median(times.slice(1).map(({ arrived }, at) => arrived - times[at].ended)) })
    await app.evaluate(newChat)
  })

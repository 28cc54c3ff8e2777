// Drives an app over the DevTools pipe. Playwright would add its own start-up and scripts to what is measured.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { setTimeout as delay } from 'node:timers/promises'
import { childEnvironment } from '../../scripts/steps/run.mjs'

const TICKS_PER_SECOND = 100
const PATIENCE = 180_000

/** Milliseconds on a clock that the page shares. */
export const now = () => performance.timeOrigin + performance.now()

function read(path) {
  try {
    return readFileSync(path, 'utf8')
  } catch {
    return ''
  }
}

function treeOf(root) {
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => ({ pid: Number(pid), fields: read(`/proc/${pid}/stat`).split(') ').at(-1).split(' ') }))
  const tree = all.filter(({ pid }) => pid === root)
  for (const parent of tree) tree.push(...all.filter(({ fields }) => Number(fields[1]) === parent.pid))
  return tree
}

function connect({ stdio: [, , , input, output] }) {
  const replies = new Map()
  let [rest, count] = ['', 0]
  output.setEncoding('utf8').on('data', (text) => {
    const messages = (rest + text).split('\0')
    rest = messages.pop()
    for (const { id, ...reply } of messages.map((message) => JSON.parse(message))) replies.get(id)?.(reply)
  })
  return (method, params, sessionId) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`No answer to ${method}`)), PATIENCE).unref()
      replies.set(++count, ({ result, error }) => {
        clearTimeout(timer)
        if (error) reject(new Error(error.message))
        else resolve(result)
      })
      input.write(`${JSON.stringify({ id: count, method, params, sessionId })}\0`)
    })
}

/** Runs in the page. Gives the time at which a frame that satisfied `test` had been drawn. */
function whenDrawn(test, argument) {
  return new Promise((resolve) => {
    const drawn = () => resolve(performance.timeOrigin + performance.now())
    const check = () => (test(argument) ? setTimeout(drawn) : requestAnimationFrame(check))
    requestAnimationFrame(check)
  })
}

/** Resolves once a typed character has been drawn in the composer. */
export async function launch([executable, ...args], env) {
  const started = now()
  const child = spawn(executable, [...args, '--remote-debugging-pipe'], {
    env: childEnvironment(env),
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  })
  const browser = connect(child)
  let target
  while (!target) {
    target = (await browser('Target.getTargets')).targetInfos.find(
      ({ type, url }) => type === 'page' && url.includes('index.html'),
    )
    if (!target) await delay(10)
  }
  const { sessionId } = await browser('Target.attachToTarget', { targetId: target.targetId, flatten: true })
  const send = (method, params) => browser(method, params, sessionId)

  async function evaluate(source, ...values) {
    const expression = `(${source})(...${JSON.stringify(values)})`
    const { result, exceptionDetails } = await send('Runtime.evaluate', {
      expression,
      awaitPromise: true,
      returnByValue: true,
    })
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description)
    return result.value
  }
  const until = (test, argument) => evaluate(`(argument) => (${whenDrawn})(${test}, argument)`, argument)
  const type = (text) => send('Input.insertText', { text })

  // The first try may reach the empty page that comes before the real one.
  const focused = () => until(() => document.activeElement?.id === 'composer')
  await focused().catch(focused)
  await type('x')
  const launchTime = (await until(() => document.activeElement.value.includes('x'))) - started

  return {
    launchTime,
    started,
    send,
    evaluate,
    until,
    type,
    enter: () =>
      send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 13 }),
    /** The main process's open files, pipes and sockets. */
    handles: () => readdirSync(`/proc/${child.pid}/fd`).length,
    processes: () => treeOf(child.pid).length,
    cpuSeconds: () =>
      treeOf(child.pid).reduce((sum, { fields }) => sum + Number(fields[11]) + Number(fields[12]), 0) /
      TICKS_PER_SECOND,
    mebibytes: () =>
      treeOf(child.pid).reduce(
        (sum, { pid }) => sum + Number(/^Pss:\s+(\d+)/m.exec(read(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0),
        0,
      ) / 1024,
    async quit() {
      const exited = once(child, 'exit')
      child.kill()
      await exited
    },
  }
}

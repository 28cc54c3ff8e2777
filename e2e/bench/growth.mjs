// For scenarios that do one job at its usual size, which is the yardstick, and again at ten times it.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { now } from './driver.mjs'
import { usingMain } from './main-process.mjs'

export const SCALES = [1, 10]

const EXTRAS = {
  stall: ['… longest stall of the main process', 'ms'],
  peak: ['… most memory that the main process gains', 'MiB'],
}

const row = (title, name, unit) => [title, `${name} 10`, unit, `${name} 1`]

export const growthRows = (title, name, ...extras) => [
  row(title, name, 'ms'),
  ...extras.map((extra) => row(EXTRAS[extra][0], `${name} ${extra}`, EXTRAS[extra][1])),
]

/** Gives the path of a new input file, which lasts for all rounds. */
export function saveInput(bench, name, content) {
  mkdirSync(bench.homeOf('inputs'), { recursive: true })
  writeFileSync(inputPath(bench, name), content)
  return inputPath(bench, name)
}

export const inputPath = (bench, name) => join(bench.homeOf('inputs'), name)

/** Runs in the main process, where a timer that comes late shows how long a stream would have stopped. */
function watchStalls() {
  let [last, longest] = [performance.now(), 0]
  const tick = () => {
    longest = Math.max(longest, performance.now() - last)
    last = performance.now()
    return longest
  }
  const timer = setInterval(tick, 4)
  globalThis.longestStall = () => {
    clearInterval(timer)
    return tick()
  }
}

/** Runs in the main process. */
function answerDialogs(path) {
  const { dialog } = process.getBuiltinModule('node:module').createRequire(process.execPath)('electron')
  dialog.showOpenDialog = async () => ({ filePaths: [path] })
  dialog.showSaveDialog = async () => ({ filePath: path })
}

/** Runs `job` in the app on the data folder `home`. Its `time` records figures for `growthRows`. */
export function timing(bench, home, scale, job) {
  return usingMain(bench, home, async (app, main) => {
    const pid = await main.evaluate(() => process.pid)
    const mostMemory = () => /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024

    async function time(name, work) {
      // Resets the high-water mark to what is in use now.
      writeFileSync(`/proc/${pid}/clear_refs`, '5')
      const before = mostMemory()
      await main.evaluate(watchStalls)
      const started = now()
      await work()
      bench.record({
        [`${name} ${scale}`]: now() - started,
        [`${name} stall ${scale}`]: await main.evaluate(() => globalThis.longestStall()),
        [`${name} peak ${scale}`]: mostMemory() - before,
      })
    }

    async function pickFile(path) {
      const expression = `[...document.querySelectorAll('input[type=file]')].at(-1)`
      const { result } = await app.send('Runtime.evaluate', { expression })
      await app.send('DOM.setFileInputFiles', { objectId: result.objectId, files: [path] })
    }

    await job({
      ...app,
      time,
      pickFile,
      answerDialogs: (path) => main.evaluate(answerDialogs, path),
      click: (label) => app.until(click, label),
      says: (text) => app.until((wanted) => document.body.textContent.includes(wanted), text),
      lists: (selector, count) =>
        app.until(([what, wanted]) => document.querySelectorAll(what).length === wanted, [selector, count]),
      fill: (selector, value) => app.until(fill, [selector, value]),
    })
  })
}

/** Runs in the page. The last of the buttons so named is the one in a dialog, if there is a dialog. */
function click(label) {
  const button = [...document.querySelectorAll('button:enabled')].findLast((candidate) =>
    [candidate.ariaLabel, candidate.textContent, candidate.firstChild?.textContent].includes(label),
  )
  button?.click()
  return Boolean(button)
}

/** Runs in the page. React ignores a value that is set through the element's own property. */
function fill([selector, value]) {
  const field = document.querySelector(selector)
  if (!field) return false
  Object.getOwnPropertyDescriptor(field.constructor.prototype, 'value').set.call(field, value)
  return field.dispatchEvent(new Event('change', { bubbles: true }))
}

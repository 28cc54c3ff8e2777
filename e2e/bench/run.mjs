// node scripts/bench.mjs [ROUNDS] [GROUP or SCENARIO...]
// A scenario exports `prepare(bench)`, `round(bench, number)`, which records figures by name, and `rows`:
// [title, figure, unit, the figure that it is held against].
import { openBench } from './bench.mjs'

const GROUPS = {
  main: ['launch', 'stream', 'loop', 'history', 'size'],
  scale: ['huge', 'reopen', 'search', 'connect', 'stalls', 'soak', 'idle'],
  // Each does a job at its usual size, which stands as the yardstick, and at ten times it.
  features: [
    'config-import',
    'chat-import',
    'chat-export',
    'backup',
    'attachments',
    'audit',
    'permissions',
    'settings',
    'bundle',
    'command-line',
  ],
}

const words = process.argv.slice(2)
const rounds = Number(words.find((word) => /^\d+$/.test(word)) ?? 5)
const named = words.filter((word) => !/^\d+$/.test(word)).flatMap((word) => GROUPS[word] ?? word)
const scenarios = await Promise.all(
  (named.length ? named : GROUPS.main).map((name) => import(`./scenarios/${name}.mjs`)),
)

const show = (value, unit) =>
  value === undefined ? '' : `${value.toFixed(value < 20 && unit ? 1 : 0)} ${unit}`.trim()

const bench = await openBench()
try {
  for (const scenario of scenarios) await scenario.prepare?.(bench)
  for (let round = 0; round < rounds; round++) {
    console.error(`Round ${round + 1} of ${rounds}`)
    for (const scenario of scenarios) await scenario.round(bench, round)
  }
  console.log('| Work | Yardstick | Parley | Ratio |\n|---|---|---|---|')
  for (const [title, name, unit, against] of scenarios.flatMap(({ rows }) => rows)) {
    const [yardstick, figure] = [bench.figure(against), bench.figure(name)]
    const ratio = yardstick ? (figure / yardstick).toFixed(2) : ''
    console.log(`| ${title} | ${show(yardstick, unit)} | ${show(figure, unit)} | ${ratio} |`)
  }
} finally {
  bench.close()
}

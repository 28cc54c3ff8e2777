import { setTimeout as delay } from 'node:timers/promises'
import { chineseText, longAnswer, otherChats } from '../content.mjs'
import { now } from '../driver.mjs'
import { framesSeen, stream } from '../streaming.mjs'

/** [what it is, the query, whether anything holds it] */
const queries = [
  ['the first after launch', 'request', true],
  ['common words', 'server writes answer', true],
  ['a rare word', 'End of Other 4321', true],
  ['a phrase of common words that is in none', '"stream tools kept value care before reads each"', false],
  ['a two-character Chinese word', '中国', false],
  ['a common one', '工作', true],
  ['two of them', '工作 学生', true],
  ['one letter', 'e', true],
]

export const rows = [
  ...queries.map(([title], at) => [`Search 100,000 messages: ${title}`, `search${at}`, 'ms']),
  ['Longest gap in a stream during those searches', 'searchGap', 'ms'],
]

export function prepare(bench) {
  const chats = otherChats(5000, 20).map((chat, at) =>
    at % 4 ? chat : { ...chat, answer: (seed) => chineseText(seed, 4) },
  )
  return bench.prepare('parley', 'search', { chats })
}

/** Gives the milliseconds from each query's being typed until its results are drawn. */
async function searchAll(app) {
  await app.evaluate(() => document.querySelector('[aria-label="Search and commands"]').click())
  await app.until(() => document.activeElement.role === 'combobox')
  const times = []
  for (const [, query, isFound] of queries) {
    // About as soon as a hand can follow one key with the next.
    await delay(200)
    await app.evaluate(() => document.activeElement.select())
    const typed = now()
    await app.type(query)
    const drawn = await app.until(
      (text) =>
        document.activeElement.value === text &&
        document.querySelector('[role=listbox]').ariaBusy === 'false',
      query,
    )
    times.push(drawn - typed)
    if (isFound !== (await app.evaluate(() => Boolean(document.querySelector('[aria-label=Messages]')))))
      throw new Error(`The wrong results for ${query}`)
  }
  await app.evaluate(() => document.querySelector('dialog[open]').requestClose())
  await app.until(() => !document.querySelector('dialog[open]'))
  return times
}

export const round = (bench, number) =>
  bench.using('parley', 'search', async (app) => {
    await delay(1000)
    for (const [at, time] of (await searchAll(app)).entries()) bench.record({ [`search${at}`]: time })

    await app.evaluate(() => window.parley.invoke('chat.new'))
    await app.until(() => !document.querySelector('[role=log]') && document.activeElement.id === 'composer')
    await app.type('x')
    const text = longAnswer(number)
      .split('\n\n')
      .filter((block) => /^[a-z]/i.test(block))
      .slice(-22)
      .join('\n\n')
    const { during: from } = await stream(bench, app, { text }, async () => {
      await delay(500)
      const started = await app.evaluate(() => performance.now())
      await searchAll(app)
      return started
    })
    const drawn = (await app.evaluate(framesSeen)).drawn.filter((time) => time > from)
    bench.record({ searchGap: Math.max(...drawn.slice(1).map((time, at) => time - drawn[at])) })
  })

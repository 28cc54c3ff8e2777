import { otherChats } from '../content.mjs'
import { now } from '../driver.mjs'

export const rows = [
  ['Search 100,000 messages', 'search', 'ms'],
  ['The same for a two-character word that is in none', 'searchShort', 'ms'],
]

export const prepare = (bench) => bench.prepare('parley', 'search', { chats: otherChats(5000, 20) })

export const round = (bench) =>
  bench.using('parley', 'search', async (app) => {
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
    bench.record({ search: await time('End of Other 4321'), searchShort: await time('天气') })
  })

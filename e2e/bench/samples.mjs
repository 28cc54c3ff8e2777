import { cpSync, existsSync, rmSync } from 'node:fs'

export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at))

let state = 1
const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647

/** A few are common and most are rare, as in speech. The search index costs far less on a small vocabulary. */
const skewed = (count) => Math.floor(count ** random()) - 1

const spell = (length, first, letters) =>
  String.fromCodePoint(...times(length, () => first + skewed(letters + 1)))

const VOCABULARIES = [
  times(20_000, (rank) => `${spell(2 + Math.round(Math.log10(rank + 1) * 1.5), 0x61, 26)} `),
  times(20_000, (rank) => spell(rank < 30 ? 1 : 2, 0x4e00, 3000)),
]

/** About `length` bytes of made-up words, which are Chinese when `seed` is odd. */
export function prose(length, seed = 0) {
  const words = VOCABULARIES[seed % 2]
  return times(Math.ceil(length / 5), () => words[skewed(words.length + 1)]).join('')
}

/** Each has five questions and five answers of 1 KB. */
export const sampleChats = (count) =>
  times(count, (chat) => ({
    id: `chat${chat}`,
    title: `Chat ${chat}`,
    messages: times(10, (at) => ({
      id: `chat${chat}-${at}`,
      parent: at ? `chat${chat}-${at - 1}` : null,
      role: at % 2 ? 'assistant' : 'user',
      text: prose(at % 2 ? 1000 : 80, chat),
      at: Date.UTC(2026, 0, 1) + chat * 60_000 + at * 1000,
    })),
  }))

/** Entries of `mcp.json` as people paste them. They are switched off, so that nothing is fetched. */
export const sampleServers = (count, prefix = 'server') =>
  Object.fromEntries(
    times(count, (at) => [
      `${prefix}-${at}`,
      at % 3
        ? { command: 'npx', args: ['-y', `@example/tool-${at}`], env: { LEVEL: 'info' }, disabled: true }
        : { url: `https://tool-${at}.example/mcp`, headers: { 'X-Team': 'one' }, disabled: true },
    ]),
  )

/** Makes `name` an empty data folder with warm caches, whatever it was before. */
export async function emptyHome(bench, name) {
  if (!existsSync(bench.homeOf('empty'))) await bench.prepare('built', 'empty')
  rmSync(bench.homeOf(name), { recursive: true, force: true, maxRetries: 10 })
  cpSync(bench.homeOf('empty'), bench.homeOf(name), { recursive: true, verbatimSymlinks: true })
  return bench.homeOf(name)
}

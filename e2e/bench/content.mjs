import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { times } from './samples.mjs'

const WORDS =
  'the a server reads each request and writes its answer to one stream while tools run with care before any value is kept'.split(
    ' ',
  )

/** The same seed gives the same text. */
function writer(seed) {
  let state = seed + 1
  const word = () => WORDS[(state = (state * 48_271) % 2_147_483_647) % WORDS.length]
  const words = (count) => times(count, word).join(' ')
  return {
    paragraph: () => `${words(25)} **${words(2)}** ${words(20)} \`${word()}\` ${words(25)}.`,
    list: () => times(4, () => `- ${words(10)}`).join('\n'),
    code: (lines) =>
      `\`\`\`ts\n${times(lines, (at) => `const ${word()}${at} = await ${word()}('${words(2)}', ${at}) // ${words(2)}`).join('\n')}\n\`\`\``,
    table: (rows) =>
      [
        '| Name | Use | Count |',
        '|---|---|---|',
        ...times(rows, (at) => `| ${word()} | ${words(4)} | ${at} |`),
      ].join('\n'),
  }
}

export const LAST_WORDS = 'That is everything.'

/** 40 KB with ten code blocks and two tables. */
export function longAnswer(seed) {
  const { paragraph, list, code, table } = writer(seed)
  const section = (at) => [
    `## Part ${at}`,
    paragraph(),
    list(),
    code(25),
    ...(at % 5 ? [] : [table(20)]),
    paragraph(),
    paragraph(),
  ]
  const blocks = times(10, section).flat()
  while (blocks.join('\n\n').length < 39_800) blocks.splice(2, 0, paragraph())
  return [...blocks, LAST_WORDS].join('\n\n')
}

const HAN =
  '的一是在不了有和人这中大为上个我以要他时来用们生到作地于出就分对成会可主发年动同工也能下过子说产种面而方后多定行学法所得经'

/** Paragraphs of Chinese with emphasis, some of them far longer than a screen is wide. */
export function chineseText(seed, paragraphs) {
  let state = seed + 1
  const below = (limit) => (state = (state * 48_271) % 2_147_483_647) % limit
  const run = (length) => times(length, () => HAN[below(HAN.length)]).join('')
  const sentence = () =>
    `${run(5 + below(12))}，${below(4) ? run(4) : `**${run(4)}**`}${run(3 + below(12))}。`
  return times(paragraphs, (at) => times(at % 10 === 9 ? 60 : 2 + below(6), sentence).join('')).join('\n\n')
}

/** Answers that strain one part of drawing each. */
export function hugeAnswers(seed) {
  const { paragraph, code, table } = writer(seed)
  const ended = (text) => ({ text: `${text}\n\n${LAST_WORDS}` })
  return {
    long: ended(times(10, (at) => longAnswer(seed + at).replace(LAST_WORDS, '')).join('')),
    code: ended(code(3000)),
    table: ended(table(1000)),
    chinese: ended(chineseText(seed, 150)),
    reasoning: { reasoning: times(200, paragraph).join('\n\n'), text: LAST_WORDS },
  }
}

/** About 2 KB with code. */
function shortAnswer(seed) {
  const { paragraph, list, code } = writer(seed)
  return [paragraph(), list(), code(14), paragraph(), paragraph()].join('\n\n')
}

/** Adds `{ title, length, answer? }` chats to a data folder that the app has already made. Each ends with "End of" its title. */
export function addChats(home, chats) {
  const database = new DatabaseSync(join(home, 'parley.db'))
  const addChat = database.prepare('INSERT INTO chats (id, body) VALUES (?, ?)')
  const addMessage = database.prepare(
    'INSERT INTO messages (id, chat_id, parent_id, unfinished, body) VALUES (?, ?, ?, 0, ?)',
  )
  const answer = {
    role: 'assistant',
    model: 'bench/model',
    reasoning: '',
    calls: [],
    status: { kind: 'complete' },
  }
  const chatIds = []
  database.exec('BEGIN')
  for (const [index, { title, length, answer: textOf = shortAnswer }] of chats.entries()) {
    const [chatId, ids, createdAt] = [randomUUID(), times(length, () => randomUUID()), Date.now() - index]
    chatIds.push(chatId)
    addChat.run(
      chatId,
      JSON.stringify({ id: chatId, title, offServers: [], leafId: ids.at(-1), updatedAt: createdAt }),
    )
    for (const [at, id] of ids.entries()) {
      const ending = at === length - 1 ? `\n\nEnd of ${title}` : ''
      const content =
        at % 2 ? { ...answer, text: textOf(index + at) + ending } : { role: 'user', text: `Question ${at}` }
      const parentId = ids[at - 1] ?? null
      addMessage.run(id, chatId, parentId, JSON.stringify({ ...content, id, chatId, parentId, createdAt }))
    }
  }
  database.exec('COMMIT')
  database.close()
  return chatIds
}

export const otherChats = (count, length) => times(count, (at) => ({ title: `Other ${at}`, length }))

import MiniSearch from 'minisearch'
import type { ToolDefinition } from '@shared/server'
import { paced } from '../plumbing/pace'

/** Characters of one tool or query that are read. */
const LONGEST_TEXT = 8000
/** The textbook constants of BM25. */
const BM25 = { k: 1.2, b: 0.75, d: 0 }

const segmenter = new Intl.Segmenter('zh', { granularity: 'word' })

interface Tool {
  server: string
  definition: ToolDefinition
}

export type SearchTools = (query: string) => Tool[]

function wordsIn(run: string): string[] {
  return /^[a-z\d]+$/.test(run) ? [run] : Array.from(segmenter.segment(run), ({ segment }) => segment)
}

/** Chinese is also cut into pairs of characters, since a query and a description may be segmented differently. */
function pairsOf(text: string): string[] {
  return Array.from(
    text.slice(0, LONGEST_TEXT).matchAll(/(?=(\p{Script=Han}{2}))/gu),
    ([, pair = '']) => pair,
  )
}

/** Lets "creates", "created", "creating" and "creation" meet. */
function stem(word: string): string {
  if (word.length < 4) return word
  return word
    .replace(/ies$/, 'y')
    .replace(/(?<!s)s$/, '')
    .replace(/(?<=...)(ing|ed|ion|e)$/, '')
}

function termsOf(text: string): string[] {
  const spaced = text
    .slice(0, LONGEST_TEXT)
    .normalize('NFKC')
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
  return (spaced.toLowerCase().match(/[a-z\d]+|[^\p{ASCII}\p{P}\p{S}\p{Z}]+/gu) ?? [])
    .flatMap(wordsIn)
    .map(stem)
}

/** Scores documents, by their position, with the sum of BM25 over their fields. */
async function scorer(documents: string[][][]): Promise<(terms: string[]) => Map<number, number>> {
  const index = new MiniSearch({
    fields: Object.keys(documents[0] ?? []),
    tokenize: (text) => text.split(' '),
    searchOptions: { bm25: BM25 },
  })
  for await (const [id, fields] of paced(documents.entries())) {
    const texts = fields.map((terms) => terms.join(' '))
    index.add(Object.assign({ id }, texts))
  }
  // MiniSearch multiplies by the number of terms that matched, which favours long descriptions.
  return (terms) =>
    new Map(index.search(terms.join(' ')).map(({ id, score, queryTerms }) => [id, score / queryTerms.length]))
}

function parameterText({ inputSchema }: ToolDefinition): string {
  return Object.entries(inputSchema.properties ?? {})
    .flatMap(([name, schema]) => [name, (schema as { description?: unknown } | null)?.description])
    .filter((text) => typeof text === 'string')
    .join(' ')
}

/** A tool scores by its name, by all of its text, and by how well its server as a whole matches. */
export async function indexTools(tools: Tool[]): Promise<SearchTools> {
  const documents = await Array.fromAsync(paced(tools), ({ server, definition }) => ({
    server,
    name: termsOf(definition.name),
    about: termsOf([server, definition.name, definition.title, definition.description].join(' ')),
    parameters: termsOf(parameterText(definition)),
    // In a field of their own, or they would make a Chinese tool seem twice as long as it is.
    pairs: pairsOf([definition.name, definition.title, definition.description].join(' ')),
  }))
  const servers = Map.groupBy(documents, ({ server }) => server)
  const serverNames = [...servers.keys()]
  const scoreTools = await scorer(
    documents.map(({ name, about, parameters, pairs }) => [name, [...about, ...parameters], pairs]),
  )
  const scoreServers = await scorer([...servers.values()].map((own) => [own.flatMap(({ about }) => about)]))

  return (query) => {
    const terms = [...new Set([...termsOf(query), ...pairsOf(query)])]
    const own = scoreTools(terms)
    const ofServer = new Map([...scoreServers(terms)].map(([at, score]) => [serverNames[at], score]))
    return tools
      .map((tool, at) => ({
        tool,
        isNamed: tool.definition.name === query.trim(),
        score: own.has(at) ? (own.get(at) ?? 0) + (ofServer.get(tool.server) ?? 0) : 0,
      }))
      .filter(({ isNamed, score }) => isNamed || score > 0)
      .sort((a, b) => Number(b.isNamed) - Number(a.isNamed) || b.score - a.score)
      .map(({ tool }) => tool)
  }
}

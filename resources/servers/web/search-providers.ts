import { z } from 'zod'
import type { SearchProviderId } from '@shared/built-in'
import { wholeCharacters } from '@shared/whole-characters'
import { inTime, readBody, send } from './request'

export const querySchema = z.object({
  query: z.string().trim().min(1).max(400),
  count: z.int().min(1).max(20).default(5),
  within: z.enum(['day', 'week', 'month', 'year']).optional().describe('Only pages from the last day, week…'),
})

type Query = z.infer<typeof querySchema>
type Words = string | null | undefined

interface Provider {
  label: string
  baseUrl?: string
  path: string
  /** Without a key, the fields go in the address of a GET. With one, they are the JSON of a POST. */
  needsKey: boolean
  fields(query: Query): Record<string, string | number | boolean | undefined>
  hits: z.ZodType<{ url: string; title?: Words; content?: Words; date?: Words }[]>
  hints: Record<number, string>
}

const words = z.string().nullish()
const hit = z.object({ url: z.string(), title: words, content: words, publishedDate: words })
const results = z
  .object({ results: z.array(hit) })
  .transform((body) => body.results.map((found) => ({ ...found, date: found.publishedDate })))
const bochaHit = z
  .object({ url: z.string(), name: words, snippet: words, summary: words, datePublished: words })
  .transform(({ url, name, snippet, summary, datePublished }) => ({
    url,
    title: name,
    content: summary || snippet,
    date: datePublished,
  }))

const WRONG_KEY = 'The key was refused. The user can change it under Servers > Browse > Built in.'
const NO_CREDIT = 'The account is out of credit.'
const TOO_OFTEN = 'There were too many requests. Try again later.'
const FRESHNESS = { day: 'oneDay', week: 'oneWeek', month: 'oneMonth', year: 'oneYear' }

export const providers: Record<SearchProviderId, Provider> = {
  searxng: {
    label: 'SearXNG',
    path: '/search',
    needsKey: false,
    fields: ({ query, within }) => ({ q: query, format: 'json', time_range: within }),
    hits: results,
    hints: { 403: 'The instance must list json under search.formats in its settings.yml.', 429: TOO_OFTEN },
  },
  tavily: {
    label: 'Tavily',
    baseUrl: 'https://api.tavily.com',
    path: '/search',
    needsKey: true,
    fields: ({ query, count, within }) => ({ query, max_results: count, time_range: within }),
    hits: results,
    hints: { 401: WRONG_KEY, 429: TOO_OFTEN, 432: NO_CREDIT, 433: NO_CREDIT },
  },
  bocha: {
    label: 'Bocha',
    baseUrl: 'https://api.bochaai.com',
    path: '/v1/web-search',
    needsKey: true,
    fields: ({ query, count, within }) => ({
      query,
      count,
      summary: true,
      freshness: within && FRESHNESS[within],
    }),
    hits: z
      .object({ data: z.object({ webPages: z.object({ value: z.array(bochaHit).nullish() }).nullish() }) })
      .transform(({ data }) => data.webPages?.value ?? []),
    hints: { 401: WRONG_KEY, 403: NO_CREDIT, 429: TOO_OFTEN },
  },
}

export interface Account {
  provider: Provider
  baseUrl: string
  key?: string
}

const LONGEST_EXCERPT = 1500
const LONGEST_COMPLAINT = 300

const oneLine = (text: Words, length: number) =>
  wholeCharacters((text ?? '').replace(/\s+/g, ' ').trim(), length)

/** No redirect is followed, so the key goes nowhere else. The address is the user's own, so it is not guarded. */
async function ask({ provider, baseUrl, key }: Account, query: Query, signal: AbortSignal) {
  const url = new URL(baseUrl)
  url.pathname = url.pathname.replace(/(\/search)?\/*$/, provider.path)
  const fields = provider.fields(query)
  if (provider.needsKey) {
    const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' }
    return send(url, { signal, headers, body: JSON.stringify(fields) })
  }
  for (const [name, value] of Object.entries(fields)) if (value) url.searchParams.set(name, String(value))
  return send(url, { signal, headers: { accept: 'application/json' } })
}

function parseHits({ hits, label }: Provider, body: string) {
  try {
    return hits.parse(JSON.parse(body))
  } catch (cause) {
    throw new Error(`${label} did not answer with search results: ${oneLine(body, LONGEST_COMPLAINT)}`, {
      cause,
    })
  }
}

export function search(account: Account, query: Query, stop: AbortSignal): Promise<string> {
  const { provider } = account
  return inTime(stop, async (signal) => {
    const response = await ask(account, query, signal)
    const { statusCode = 0, headers } = response
    const body = (await readBody(response)).toString()
    if (statusCode !== 200) {
      const hint = headers.location ? `It has moved to ${headers.location}` : provider.hints[statusCode]
      const lines = [`${provider.label} answered ${statusCode}.`, hint, oneLine(body, LONGEST_COMPLAINT)]
      throw new Error(lines.filter(Boolean).join('\n'))
    }
    const found = parseHits(provider, body).slice(0, query.count)
    const described = found.map(({ title, url, date, content }, index) =>
      [`${index + 1}. ${title ?? ''}`, url, date, content]
        .map((line) => oneLine(line, LONGEST_EXCERPT))
        .filter(Boolean)
        .join('\n'),
    )
    return described.join('\n\n') || 'Nothing was found.'
  })
}

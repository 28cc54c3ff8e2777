import { createHash } from 'node:crypto'
import type { z } from 'zod'
import { BUNDLE_LIMITS, type Listing, type ListingPage } from '@shared/install'
import { isWebAddress } from '@shared/links'
import { ProblemError, toProblem, type Problem } from '@shared/problem'
import { followRedirects } from '../plumbing/follow-redirects'
import { readLimited } from '../plumbing/read-limited'
import { describeWay } from './listing-recipe'
import { serverListSchema, serverResponseSchema, type Package, type ServerResponse } from './server-json'

const PAGE_SIZE = 30
/** The official registry refuses a shorter search. Another may take it. */
const SHORTEST_SEARCH = 3
const ANSWER_MEGABYTES = 10
const SILENT_MILLISECONDS = 30_000

export const waysOf = ({ server }: ServerResponse) => [...(server.packages ?? []), ...(server.remotes ?? [])]

const statusOf = ({ _meta }: ServerResponse) => _meta?.['io.modelcontextprotocol.registry/official']?.status

export function toListing(response: ServerResponse): Listing {
  const { name, title, version, description } = response.server
  const [author, shortName] = name.split('/')
  const isDeprecated = ['deprecated', 'deleted'].includes(statusOf(response) ?? '')
  const ways = waysOf(response).map(describeWay)
  return { name, title: title || shortName || name, version, description, author, isDeprecated, ways }
}

/** A client for the registry API, version 0.1. */
export function openRegistry(address: string, fetch: typeof globalThis.fetch, signal: AbortSignal) {
  if (!isWebAddress(address)) throw new ProblemError({ code: 'install-bad-address', values: { address } })
  const { origin, pathname, protocol } = new URL(address)
  const servers = `${origin}${pathname.replace(/(\/v0(\.1)?(\/servers)?)?\/*$/, '')}/v0.1/servers`

  /** No request carries a credential. */
  async function respond(first: string, ended: AbortSignal): Promise<Response> {
    const { response, address: last } = await followRedirects(first, (url) => {
      if (!['https:', protocol].includes(URL.parse(url)?.protocol ?? ''))
        throw new ProblemError({ code: 'registry-insecure', values: { address: url } })
      return fetch(url, { redirect: 'manual', signal: ended })
    })
    if (response.ok) return response
    await response.body?.cancel()
    const values = { host: new URL(last).host, status: response.status }
    throw new ProblemError({ code: 'registry-refused', values })
  }

  async function get(url: string, megabytes: number, tooLarge: Problem): Promise<Buffer> {
    const silence = new AbortController()
    const timer = setTimeout(() => silence.abort(new Error('Timed out')), SILENT_MILLISECONDS)
    try {
      const response = await respond(url, AbortSignal.any([signal, silence.signal]))
      const bytes = await readLimited(response, megabytes * 2 ** 20, () => timer.refresh())
      if (!bytes) throw new ProblemError(tooLarge)
      return bytes
    } catch (error) {
      if (error instanceof ProblemError) throw error
      const values = { host: new URL(url).host }
      throw new ProblemError({ code: 'registry-unreachable', values, detail: toProblem(error).detail })
    } finally {
      clearTimeout(timer)
    }
  }

  async function read<Schema extends z.ZodType>(path: string, schema: Schema): Promise<z.output<Schema>> {
    const unreadable: Problem = { code: 'registry-unreadable', values: { address } }
    const bytes = await get(servers + path, ANSWER_MEGABYTES, unreadable)
    try {
      return schema.parse(JSON.parse(bytes.toString()))
    } catch {
      throw new ProblemError(unreadable)
    }
  }

  return {
    async search(search: string, cursor?: string): Promise<ListingPage> {
      const query = {
        limit: `${PAGE_SIZE}`,
        version: 'latest',
        ...(search && { search }),
        ...(cursor && { cursor }),
      }
      const page = await read(`?${new URLSearchParams(query)}`, serverListSchema).catch((error: unknown) => {
        const isShort = toProblem(error).values?.status === 422 && Array.from(search).length < SHORTEST_SEARCH
        throw isShort ? new ProblemError({ code: 'registry-search-short' }) : error
      })
      const parsed = (page.servers ?? []).map((item) => serverResponseSchema.safeParse(item).data)
      return {
        listings: parsed.flatMap((item) => (item && statusOf(item) !== 'deleted' ? toListing(item) : [])),
        nextCursor: page.metadata?.nextCursor || undefined,
        unreadable: parsed.filter((item) => !item).length,
      }
    },
    /** `version` may be `latest`. */
    find: (name: string, version: string) =>
      read(`/${encodeURIComponent(name)}/versions/${encodeURIComponent(version)}`, serverResponseSchema),
    async download({ identifier, fileSha256 }: Package): Promise<Buffer> {
      if (!fileSha256) throw new ProblemError({ code: 'registry-hash-missing' })
      const bytes = await get(identifier, BUNDLE_LIMITS.megabytes, {
        code: 'bundle-too-large',
        values: BUNDLE_LIMITS,
      })
      if (createHash('sha256').update(bytes).digest('hex') !== fileSha256.toLowerCase())
        throw new ProblemError({ code: 'registry-hash-differs' })
      return bytes
    },
  }
}

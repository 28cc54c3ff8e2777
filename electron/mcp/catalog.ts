import { ProtocolErrorCode, type ContentBlock } from '@modelcontextprotocol/client'
import type { CatalogItem, CatalogName, Listing } from '@shared/catalog'
import { ProblemError, toProblem } from '@shared/problem'
import type { Feature } from '@shared/server'
import { isFields, itemsOf, type Fields } from '../plumbing/json'
import type { CallOptions } from './calls'
import { fillTemplate, readItem } from './catalog-items'
import { freshTime, readPages } from './pages'
import { readToolResult, type ToolOutcome } from './tool-result'

const MAX_ITEMS = 10_000
const MAX_SUGGESTIONS = 100
const MAX_KEPT_READS = 32
const MAX_KEPT_LENGTH = 1_000_000

const LISTS = {
  resource: { method: 'resources/list', field: 'resources' },
  template: { method: 'resources/templates/list', field: 'resourceTemplates' },
  prompt: { method: 'prompts/list', field: 'prompts' },
}

const KINDS = { resources: ['resource', 'template'], prompts: ['prompt'] } as const

interface Channel {
  features(): Feature[]
  /** For a request that raises no questions. */
  query(method: string, params: Fields, signal: AbortSignal): Promise<Fields>
  /** `onInput` says that the answer depends on what the person said. */
  request(method: string, params: Fields, options: CallOptions & { onInput?(): void }): Promise<Fields>
}

type Limits = Pick<CallOptions, 'signal' | 'seconds'>
type Kept<Value> = Map<string, { value: Value; expires: number }>

function recall<Value>(kept: Kept<Value>, key: string): Value | undefined {
  const entry = kept.get(key)
  return entry && Date.now() < entry.expires ? entry.value : undefined
}

const isUnknownMethod = (error: unknown) => toProblem(error).values?.code === ProtocolErrorCode.MethodNotFound

const lengthOf = (contents: unknown[]) =>
  contents
    .flatMap((item) => (isFields(item) ? [item.text, item.blob] : []))
    .reduce<number>((sum, text) => sum + (typeof text === 'string' ? text.length : 0), 0)

/** One connection's resources and prompts. Results are reused for as long as the server says that they may be. */
export class Catalog {
  readonly #channel: Channel
  #lists: Kept<Listing> = new Map()
  #reads: Kept<ToolOutcome> = new Map()

  constructor(channel: Channel) {
    this.#channel = channel
  }

  /** New maps, so that an answer already on its way is kept where nobody looks. */
  forget(): void {
    this.#lists = new Map()
    this.#reads = new Map()
  }

  async list(of: CatalogName, limits: Limits): Promise<Listing> {
    const kinds = this.#channel.features().includes(of) ? KINDS[of] : []
    const listings = await Promise.all(kinds.map((kind) => this.#list(kind, limits)))
    return {
      items: listings.flatMap(({ items }) => items),
      malformed: listings.reduce((sum, { malformed }) => sum + malformed, 0),
      cut: listings.some(({ cut }) => cut),
    }
  }

  /** With `values`, `address` is a template for them to fill. */
  async read(address: string, options: CallOptions, values?: Record<string, string>): Promise<ToolOutcome> {
    const uri = values ? fillTemplate(address, values) : address
    const kept = this.#reads
    const known = recall(kept, uri)
    if (known) return known
    let reusable = true
    const raw = await this.#channel.request(
      'resources/read',
      { uri },
      { ...options, onInput: () => (reusable = false) },
    )
    const contents = itemsOf(raw.contents)
    const value = readToolResult({ content: contents.map((resource) => ({ type: 'resource', resource })) })
    if (reusable && freshTime(raw) > 0 && lengthOf(contents) <= MAX_KEPT_LENGTH) {
      if (kept.size >= MAX_KEPT_READS) kept.clear()
      kept.set(uri, { value, expires: Date.now() + freshTime(raw) })
    }
    return value
  }

  async prompt(name: string, values: Record<string, string>, options: CallOptions) {
    const { messages } = await this.#channel.request('prompts/get', { name, arguments: values }, options)
    return itemsOf(messages)
      .filter(isFields)
      .flatMap(({ role, content }) =>
        readToolResult({ content }).result.content.map(
          (block): { role: 'user' | 'assistant'; block: ContentBlock } => ({
            role: role === 'assistant' ? role : 'user',
            block,
          }),
        ),
      )
  }

  async complete(
    { kind, id }: Pick<CatalogItem, 'kind' | 'id'>,
    name: string,
    { [name]: value = '', ...others }: Record<string, string>,
    limits: Limits,
  ): Promise<string[]> {
    if (!this.#channel.features().includes('completions')) return []
    const ref = kind === 'prompt' ? { type: 'ref/prompt', name: id } : { type: 'ref/resource', uri: id }
    const params = { ref, argument: { name, value }, context: { arguments: others } }
    const { completion } = await this.query('completion/complete', params, limits)
    const values = itemsOf(isFields(completion) && completion.values).filter(
      (item) => typeof item === 'string',
    )
    return [...new Set(values)].slice(0, MAX_SUGGESTIONS)
  }

  async #list(kind: CatalogItem['kind'], limits: Limits): Promise<Listing> {
    const kept = this.#lists
    const known = recall(kept, kind)
    if (known) return known
    const { method, field } = LISTS[kind]
    const { pages, freshFor, cut } = await readPages(
      field,
      (params) => this.query(method, { ...params }, limits),
      MAX_ITEMS,
    )
    const all = pages.flatMap(({ items }) => items.map((item) => readItem(kind, item)))
    const good = all.filter((item) => item !== undefined)
    // Pages may overlap, if the list changed between them.
    const items = [...new Map(good.map((item) => [item.id, item])).values()]
    const value = { items, malformed: all.length - good.length, cut }
    kept.set(kind, { value, expires: Date.now() + freshFor })
    return value
  }

  /** Many servers declare a feature and implement part of it. What they lack reads as empty. */
  async query(method: string, params: Fields, { signal, seconds }: Limits): Promise<Fields> {
    const timeout = AbortSignal.timeout(Math.ceil(seconds * 1000))
    try {
      return await this.#channel.query(method, params, AbortSignal.any([signal, timeout]))
    } catch (error) {
      if (isUnknownMethod(error)) return {}
      throw timeout.aborted ? new ProblemError({ code: 'catalog-slow', values: { seconds } }) : error
    }
  }
}

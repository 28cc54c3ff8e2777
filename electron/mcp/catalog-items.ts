import { isSpecType, UriTemplate } from '@modelcontextprotocol/client'
import type { CatalogItem } from '@shared/catalog'
import { ProblemError } from '@shared/problem'
import { isTooDeep, withoutNulls } from '../plumbing/json'

type Described = Pick<CatalogItem, 'description' | 'mimeType' | 'icons'> & { name: string; title?: string }

const describe = ({ name, title, description, mimeType, icons }: Described) => ({
  title: title || name,
  description,
  mimeType,
  icons,
})

function variablesOf(template: string): string[] | undefined {
  try {
    return [...new Set(new UriTemplate(template).variableNames)]
  } catch {
    return undefined
  }
}

const READERS: Record<CatalogItem['kind'], (item: unknown) => CatalogItem | false | undefined> = {
  resource: (item) =>
    isSpecType.Resource(item) && { kind: 'resource', id: item.uri, ...describe(item), parameters: [] },
  template(item) {
    if (!isSpecType.ResourceTemplate(item)) return false
    const id = item.uriTemplate
    // A query may be left out, and a piece of the path may not.
    const required = variablesOf(id.replace(/\{[?&][^{}]*\}/g, ''))
    const parameters = variablesOf(id)?.map((name) => ({ name, required: required?.includes(name) }))
    return parameters && { kind: 'template', id, ...describe(item), parameters }
  },
  prompt: (item) =>
    isSpecType.Prompt(item) && {
      kind: 'prompt',
      id: item.name,
      ...describe(item),
      parameters: item.arguments ?? [],
    },
}

/** Nothing, for an item that is malformed. */
export function readItem(kind: CatalogItem['kind'], item: unknown): CatalogItem | undefined {
  return (!isTooDeep(item) && READERS[kind](withoutNulls(item))) || undefined
}

export function fillTemplate(template: string, values: Record<string, string>): string {
  try {
    return new UriTemplate(template).expand(values)
  } catch (error) {
    throw new ProblemError({ code: 'template-invalid', detail: String(error) })
  }
}

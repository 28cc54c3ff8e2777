import { isFields, parseJson } from '../plumbing/json'
import type { ModelCall } from './stream'

export interface CallFragment {
  index?: number | null
  id?: string | null
  function?: { name?: string | null; arguments?: unknown } | null
  extra_content?: unknown
}

/** `{}` may be only a placeholder for what follows. */
function isWhole(text = ''): boolean {
  return text.trimEnd().endsWith('}') && text !== '{}' && isFields(parseJson(text))
}

/** Puts Chat Completions calls together from fragments, in all the ways that providers cut them. */
export function collectCalls() {
  const calls: ModelCall[] = []
  const atIndex = new Map<number, ModelCall>()
  const byId = new Map<string, ModelCall>()

  function continued({ index, id, function: part }: CallFragment): ModelCall | undefined {
    const indexed = typeof index === 'number'
    const current = indexed ? atIndex.get(index) : calls.at(-1)
    if (!current) return id || part?.name || isWhole(calls.at(-1)?.arguments) ? undefined : calls.at(-1)
    if (id && current.id && id !== current.id) return byId.get(id)
    const anotherTool =
      part?.name && current.name && part.name !== current.name && current.arguments.endsWith('}')
    return anotherTool ? undefined : current
  }

  function add(fragment: CallFragment) {
    const name = fragment.function?.name
    const text = fragment.function?.arguments ?? ''
    if (!fragment.id && !name && !text && !fragment.extra_content) return
    let call = continued(fragment)
    if (!call) calls.push((call = { id: '', name: '', arguments: '' }))
    if (typeof fragment.index === 'number') atIndex.set(fragment.index, call)
    if (fragment.id) byId.set((call.id = fragment.id), call)
    if (name && name !== call.name) call.name += name
    call.arguments += typeof text === 'string' ? text : JSON.stringify(text)
    if (fragment.extra_content) call.opaque = fragment.extra_content
  }

  return { calls, add }
}

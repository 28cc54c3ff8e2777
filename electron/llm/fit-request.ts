import { hash } from 'node:crypto'
import { isFields, parseJson } from '../plumbing/json'
import type { Target } from './adapter'
import { schemaFitter } from './fit-schema'
import { isPaused } from './remote-servers'
import type { AnsweredCall, ModelRequest, Part, Turn } from './stream'

const imageTypes = /^image\/(png|jpeg|gif|webp)$/
const audioTypes = /^audio\/(wav|x-wav|mpeg|mp3)$/
const portableId = /^[\w-]{1,40}$/

function fitParts(parts: Part[], { profile, quirks }: Target): Part[] {
  const readable = {
    image: (mimeType: string) => quirks.images && imageTypes.test(mimeType),
    audio: (mimeType: string) => profile.audio && quirks.api === 'openai-chat' && audioTypes.test(mimeType),
  }
  return parts.flatMap((part): Part[] => {
    if (part.type === 'text')
      return part.text.trim() ? [{ type: 'text', text: part.text.toWellFormed() }] : []
    if (readable[part.type](part.mimeType)) return [part]
    return [
      {
        type: 'text',
        text: `[An ${part.type} attachment (${part.mimeType}) was omitted: this model cannot read it.]`,
      },
    ]
  })
}

/** Each turn depends only on those before it, so a longer chat keeps the prefix that is cached. */
function fitTurns(turns: Turn[], modelRef: string, target: Target): Turn[] {
  const usedIds = new Set<string>()

  function fitCall(call: AnsweredCall, own: boolean): AnsweredCall {
    const usable = !usedIds.has(call.id) && (own ? call.id !== '' : portableId.test(call.id))
    const id = usable ? call.id : `call_${hash('sha256', `${usedIds.size} ${call.id}`).slice(0, 24)}`
    usedIds.add(id)
    const content = fitParts(call.result.content, target)
    return {
      id,
      // A model can call a name that it was never offered and that no provider would take back.
      name: call.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed',
      arguments: isFields(parseJson(call.arguments)) ? call.arguments : '{}',
      opaque: own ? call.opaque : undefined,
      atProvider: call.atProvider,
      result: {
        ...call.result,
        content: content.length > 0 ? content : [{ type: 'text', text: '(no output)' }],
      },
    }
  }

  return turns.flatMap((turn): Turn[] => {
    if (turn.role === 'user') {
      const content = fitParts(turn.content, target)
      return content.length > 0 ? [{ role: 'user', content }] : []
    }
    const text = turn.text.trim() ? turn.text.toWellFormed() : ''
    const own = turn.model === modelRef
    if (!text && turn.calls.length === 0 && !(own && isPaused(turn.opaque))) return []
    const calls = turn.calls.map((call) => fitCall(call, own))
    return [own ? { ...turn, text, calls } : { role: 'assistant', text, calls }]
  })
}

/** Applies what holds on every wire API: the history, schemas and parameters that this model takes. */
export function fitRequest(request: ModelRequest, modelRef: string, target: Target): ModelRequest {
  const { quirks, profile } = target
  const { temperature, maxTokens } = request
  const toolChoice = request.tools.length > 0 ? request.toolChoice : undefined
  const askInstead = toolChoice === 'required' && !quirks.forcedToolChoice
  const stops = request.stopSequences?.filter((stop) => stop.trim()).slice(0, quirks.maxStops)
  const fit = schemaFitter(quirks)
  return {
    system:
      [request.system, askInstead && 'Answer by calling one of the tools.'].filter(Boolean).join('\n\n') ||
      undefined,
    turns: fitTurns(request.turns, modelRef, target),
    tools: request.tools.map((tool) => ({ ...tool, inputSchema: fit(tool.inputSchema) })),
    remote: request.remote,
    toolChoice: askInstead || toolChoice === 'auto' ? undefined : toolChoice,
    maxTokens: maxTokens && Math.min(maxTokens, profile.maxOutput ?? Infinity),
    temperature:
      temperature === undefined || quirks.maxTemperature === false
        ? undefined
        : Math.min(temperature, quirks.maxTemperature),
    topP: quirks.maxTemperature === false ? undefined : request.topP,
    stopSequences: stops?.length ? stops : undefined,
  }
}

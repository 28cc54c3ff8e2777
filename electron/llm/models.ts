import { setTimeout as wait } from 'node:timers/promises'
import { modelProfile } from '@shared/model-profile'
import { presetOf, presets } from '@shared/presets'
import { ProblemError, toProblem } from '@shared/problem'
import type { Provider } from '@shared/provider'
import { requestUrl } from '@shared/request-url'
import { adapters, ask } from './ask'
import { correctionFor } from './corrections'
import { resolveEndpoint, type Endpoint, type ModelPorts } from './endpoint'
import { Exchange } from './exchange'
import { ignoresTools, loadedContextSize } from './local-runtimes'
import { quirksOf, type Quirks } from './quirks'
import { hideRemoteSecrets } from './remote-secrets'
import { fitRemote } from './remote-servers'
import { retryPolicy } from './retry'
import type { ModelRequest, Reply, StreamModel, StreamUpdate } from './stream'

interface LocalServer {
  preset: string
  baseUrl: string
}

const usualLocalServers = presets
  .filter((preset) => !preset.needsKey)
  .map(({ id, baseUrl }) => ({ preset: id, baseUrl }))
const localIdleSeconds = 3
/** Milliseconds. */
const ENDING_TIME = 20

const testRequest: ModelRequest = {
  turns: [{ role: 'user', content: [{ type: 'text', text: 'Say OK.' }] }],
  tools: [],
  maxTokens: 16,
}

export function createModels(ports: ModelPorts) {
  /** Where each provider's rotation of keys stands. */
  const nextKey = new Map<string, number>()
  /** What refusals have taught about a model at an address, until quit. */
  const learned = new Map<string, Partial<Quirks>>()

  async function answer(
    source: { modelRef: string; model: string; endpoint: Endpoint; firstKey: number; retries: boolean },
    request: ModelRequest,
    onUpdate: (update: StreamUpdate) => void,
    signal: AbortSignal,
  ): Promise<Reply> {
    const { modelRef, model } = source
    const hidden = hideRemoteSecrets(request)
    const endpoint = { ...source.endpoint, mask: (text: string) => source.endpoint.mask(hidden.text(text)) }
    const { provider, keys } = endpoint
    const profile = modelProfile(provider, model)
    const known = quirksOf(provider, model, profile)
    const values = { model, count: request.tools.length }
    if (!known.promptedTools && values.count > (profile.maxTools ?? Infinity)) {
      const url = endpoint.mask(requestUrl(known.api, provider.baseUrl) ?? '')
      throw new ProblemError({ code: 'too-many-tools', values: { ...values, url } })
    }

    const lesson = JSON.stringify([endpoint.baseUrl, provider.api, model, profile])
    if (values.count && !profile.tools && presetOf(provider)?.id === 'llamacpp' && !learned.has(lesson)) {
      if (await ignoresTools(endpoint, ports.fetch, signal)) learned.set(lesson, { promptedTools: true })
    }
    const nextDelay = retryPolicy(keys.length)
    let corrected: Partial<Quirks> = {}
    let keyIndex = source.firstKey
    let streamed = false
    function relay(update: StreamUpdate) {
      streamed = true
      if (!signal.aborted) onUpdate(update)
    }

    for (let attempt = 1; ; attempt++) {
      signal.throwIfAborted()
      const target = { model, profile, quirks: { ...known, ...learned.get(lesson), ...corrected } }
      const { request: fitted, mayRunTools } = fitRemote(request, modelRef, target.quirks)
      const send = (mayRunTools && ports.fetchOnce) || ports.fetch
      const exchange = new Exchange(endpoint, keys[keyIndex % keys.length], send, signal)
      let delay
      try {
        if (mayRunTools) request.remote?.watch({ type: 'sent' })
        const reply = await ask(fitted, modelRef, target, exchange, relay)
        signal.throwIfAborted()
        learned.set(lesson, { ...learned.get(lesson), ...corrected })
        if (!known.truncatesSilently || profile.contextSize) return reply
        return { ...reply, contextSize: await loadedContextSize(model, endpoint, ports.fetch, signal) }
      } catch (error) {
        signal.throwIfAborted()
        const { problem, retryAfter } = exchange.explain(error, values)
        if (mayRunTools && !exchange.wasTurnedAway) throw new ProblemError(problem)
        if (mayRunTools) request.remote?.watch({ type: 'turned-away' })
        const correction = correctionFor(problem, request, target, corrected)
        delay = correction ? 0 : source.retries ? nextDelay(problem.code, retryAfter) : undefined
        if (streamed || delay === undefined) throw new ProblemError(problem)
        if (correction) corrected = { ...corrected, ...correction }
        else keyIndex++
        onUpdate({ type: 'retry', attempt, delay, problem })
      } finally {
        // A response is over moments after its last event, and to cut it off costs more than to let it end.
        setTimeout(() => exchange.close(), ENDING_TIME).unref()
      }
      await wait(delay, undefined, { signal })
    }
  }

  function stream(providerId: string, provider: Provider, model: string): StreamModel {
    return async (request, onUpdate, signal) => {
      const firstKey = nextKey.get(providerId) ?? 0
      nextKey.set(providerId, firstKey + 1)
      try {
        const endpoint = await resolveEndpoint(provider, ports)
        return await answer(
          { modelRef: `${providerId}/${model}`, model, endpoint, firstKey, retries: true },
          request,
          onUpdate,
          signal,
        )
      } catch (error) {
        return {
          finish: signal.aborted ? { kind: 'stopped' } : { kind: 'failed', problem: toProblem(error) },
          calls: [],
        }
      }
    }
  }

  async function list(provider: Provider, signal: AbortSignal): Promise<string[]> {
    const endpoint = await resolveEndpoint(provider, ports)
    const adapter = await adapters[provider.api]()
    const exchange = new Exchange(endpoint, endpoint.keys[0], ports.fetch, signal)
    try {
      return await adapter.list(exchange)
    } catch (error) {
      signal.throwIfAborted()
      const { problem } = exchange.explain(error, { model: '' })
      const noList = ['address-wrong', 'answer-is-json', 'model-unknown'].includes(problem.code)
      throw new ProblemError(noList ? { ...problem, code: 'model-list-missing' } : problem)
    } finally {
      exchange.close()
    }
  }

  /** One tiny request for each key, so that a bad one cannot hide behind the others. */
  async function test(provider: Provider, model: string, signal: AbortSignal): Promise<void> {
    const endpoint = await resolveEndpoint(provider, ports)
    for (let firstKey = 0; firstKey < Math.max(1, endpoint.keys.length); firstKey++) {
      await answer(
        { modelRef: model, model, endpoint, firstKey, retries: false },
        testRequest,
        () => {},
        signal,
      )
    }
  }

  async function findLocal(
    signal: AbortSignal,
    candidates: readonly LocalServer[] = usualLocalServers,
  ): Promise<(LocalServer & { models: string[] })[]> {
    const answers = await Promise.allSettled(
      candidates.map(async ({ preset, baseUrl }) => {
        const models = await list(
          { api: 'openai-chat', baseUrl, models: [], idleSeconds: localIdleSeconds },
          signal,
        )
        return { preset, baseUrl, models }
      }),
    )
    return answers.flatMap((found) => (found.status === 'fulfilled' ? [found.value] : []))
  }

  return { stream, list, test, findLocal }
}

export type Models = ReturnType<typeof createModels>

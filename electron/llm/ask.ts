import type { Provider } from '@shared/provider'
import type { Adapter, Target } from './adapter'
import { asCall, asText, asUsage, checkParts, checkRemoteEvent } from './answer-checks'
import { normalizeCalls } from './calls'
import type { Exchange } from './exchange'
import { fitRequest } from './fit-request'
import { offersTools, promptTools, readPromptedCalls } from './prompted-tools'
import { hideRemoteSecrets } from './remote-secrets'
import { avoidReservedNames } from './reserved-names'
import { cutAtStop } from './stop-sequences'
import type { ModelCall, ModelRequest, RemoteEvent, Reply, StreamUpdate } from './stream'
import { splitThinking } from './think-tags'
import { warningAbout } from './warnings'

/** Each adapter brings its SDK, which start-up must not pay for. */
export const adapters: Record<Provider['api'], () => Promise<Adapter>> = {
  'openai-chat': async () => (await import('./chat-adapter')).chatAdapter,
  'openai-responses': async () => (await import('./responses-adapter')).responsesAdapter,
  anthropic: async () => (await import('./messages-adapter')).messagesAdapter,
}

/** One attempt at an answer, alike on every wire API. Throws if the exchange fails. */
export async function ask(
  original: ModelRequest,
  modelRef: string,
  target: Target,
  exchange: Exchange,
  onUpdate: (update: StreamUpdate) => void,
): Promise<Reply> {
  const { quirks } = target
  const hidden = hideRemoteSecrets(original)
  const said = hidden.stream((text) => onUpdate({ type: 'text', text }))
  const thought = hidden.stream((text) => onUpdate({ type: 'reasoning', text }))
  const remote = original.remote && {
    ...original.remote,
    watch(event: RemoteEvent) {
      checkRemoteEvent(event)
      for (const filter of [said, thought]) filter.end()
      original.remote?.watch(hidden.json(event))
    },
  }
  const { request: fitted, restore } = avoidReservedNames(
    fitRequest({ ...original, remote }, modelRef, target),
    quirks.reservedToolNames,
  )
  const request = quirks.promptedTools ? promptTools(fitted) : fitted

  let hitStop = false
  const visible = cutAtStop(original.stopSequences ?? [], said.write, () => {
    hitStop = true
    exchange.close()
  })
  const promptedCalls: ModelCall[] = []
  const prompted =
    quirks.promptedTools && offersTools(fitted) ? readPromptedCalls(visible.write, promptedCalls) : undefined
  const output = {
    text: (prompted ?? visible).write,
    reasoning: thought.write,
    textWasReasoning() {
      prompted?.end()
      visible.end()
      onUpdate({ type: 'text-was-reasoning' })
    },
  }
  const tagged = quirks.thinkTags ? splitThinking(output) : undefined

  const adapter = await adapters[quirks.api]()
  const reply = await adapter
    .stream(request, target, exchange, {
      ...output,
      text: (piece) => (tagged?.write ?? output.text)(asText(piece)),
      reasoning: (piece) => output.reasoning(asText(piece)),
    })
    .then(hidden.json)
    .finally(() => {
      for (const filter of [tagged, prompted, visible, said, thought]) filter?.end()
    })
    .catch((error: unknown) => {
      if (!hitStop) throw error
    })
  const usage = reply?.usage && asUsage(reply.usage)
  if (!reply || hitStop) return { finish: { kind: 'stop-sequence' }, calls: [], usage }

  const calls = normalizeCalls([...reply.calls, ...promptedCalls].map(asCall), reply.finish.kind === 'length')
  checkParts(calls.length)
  for (const approval of reply.approvals ?? []) checkRemoteEvent({ type: 'call', ...approval })
  return {
    ...reply,
    usage,
    calls: calls.map(restore),
    warning: reply.warning ?? warningAbout(original, target, usage),
  }
}

import type { Message } from './message'
import { parseModelRef } from './model-choice'
import { costOf, modelProfile } from './model-profile'
import type { ProviderView } from './settings'

export interface UsageTotal {
  input: number
  output: number
  cached: number
  /** Output tokens a second, over the time spent on requests: tools and approvals do not count. */
  speed?: number
  /** By currency, at today's prices. */
  costs: Map<string, number>
  /** Some step has no price or reported no usage, so the costs are a floor. */
  isPartial: boolean
}

/** Nothing if no step reported its usage. */
export function totalUsage(messages: Message[], providers: ProviderView[]): UsageTotal | undefined {
  const steps = messages.filter((message) => message.role === 'assistant')
  if (!steps.some(({ usage }) => usage)) return undefined
  const total: UsageTotal = { input: 0, output: 0, cached: 0, costs: new Map(), isPartial: false }
  const timed = { output: 0, duration: 0 }
  for (const { usage, duration, model: ref, text, status } of steps) {
    if (!usage) {
      total.isPartial ||= Boolean(text) && status.kind !== 'streaming'
      continue
    }
    total.input += usage.input
    total.output += usage.output
    total.cached += usage.cached ?? 0
    if (duration) {
      timed.output += usage.output
      timed.duration += duration
    }
    const { providerId, model } = parseModelRef(ref)
    const provider = providers.find(({ id }) => id === providerId)
    const price = provider && modelProfile(provider, model).price
    if (price) total.costs.set(price.currency, (total.costs.get(price.currency) ?? 0) + costOf(usage, price))
    else total.isPartial = true
  }
  return { ...total, speed: timed.duration ? (timed.output * 1000) / timed.duration : undefined }
}

/** The steps from the person's last message up to the one named. */
export function answerEndingAt(messages: Message[], id: string): Message[] {
  const end = messages.findLastIndex((message) => message.id === id) + 1
  const start = messages.findLastIndex(({ role }, index) => index < end && role === 'user') + 1
  return messages.slice(start, end)
}

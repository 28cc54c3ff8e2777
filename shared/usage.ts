import type { Message } from './message'
import { parseModelRef } from './model-choice'
import { costOf, modelProfile } from './model-profile'
import type { Usage } from './provider'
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

/** What one or more steps of a model used. Without `usage`, they wrote something and reported nothing. */
export interface Spending {
  model: string
  usage?: Usage
  duration?: number
}

const spendingOf = (messages: Message[]): Spending[] =>
  messages
    .filter((message) => message.role === 'assistant')
    .filter(({ usage, text, status }) => usage || (text && status.kind !== 'streaming'))

/** A few sums that give the same total as these messages, at any prices. */
export function sumSpending(messages: Message[]): Spending[] {
  const kinds = Map.groupBy(spendingOf(messages), (step) => `${!step.usage} ${!step.duration} ${step.model}`)
  return [...kinds.values()].map((steps) => {
    const sum = (read: (step: Spending) => number | undefined) =>
      steps.reduce((total, step) => total + (read(step) ?? 0), 0)
    const tokens = (key: keyof Usage) => sum(({ usage }) => usage?.[key])
    const { model, usage } = steps[0]!
    return {
      model,
      duration: sum(({ duration }) => duration),
      usage: usage && {
        input: tokens('input'),
        output: tokens('output'),
        cached: tokens('cached'),
        cacheWrite: tokens('cacheWrite'),
      },
    }
  })
}

/** Nothing if no step reported its usage. */
export function totalUsage(
  messages: Message[],
  providers: ProviderView[],
  earlier: Spending[] = [],
): UsageTotal | undefined {
  const steps = [...earlier, ...spendingOf(messages)]
  if (!steps.some(({ usage }) => usage)) return undefined
  const total: UsageTotal = { input: 0, output: 0, cached: 0, costs: new Map(), isPartial: false }
  const timed = { output: 0, duration: 0 }
  for (const { usage, duration, model: ref } of steps) {
    if (!usage) {
      total.isPartial = true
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

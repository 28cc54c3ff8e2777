import { presetOf, type PresetId } from './presets'
import type { ModelSettings, Provider, Usage } from './provider'

export interface ModelProfile extends ModelSettings {
  /** The most tools that one request may offer. */
  maxTools?: number
}

interface Fact {
  model?: RegExp
  /** Prices and limits hold only at the provider that published them. */
  at?: PresetId[]
  profile: ModelProfile
}

/** Later rows win. */
const facts: Fact[] = [{ at: ['openai', 'azure', 'deepseek', 'zhipu'], profile: { maxTools: 128 } }]

/** The user's settings for a model, over what is known about it. */
export function modelProfile(provider: Provider, model: string): ModelProfile {
  const preset = presetOf(provider)?.id
  const known = facts.filter(
    (fact) => (fact.model?.test(model) ?? true) && (fact.at?.some((id) => id === preset) ?? true),
  )
  const layers = [...known.map((fact) => fact.profile), provider.modelSettings?.[model] ?? {}]
  return Object.fromEntries(
    layers.flatMap((layer) => Object.entries(layer)).filter(([, value]) => value !== undefined),
  )
}

/** In the currency of the price. */
export function costOf(usage: Usage, price: NonNullable<ModelSettings['price']>): number {
  const { cached = 0, cacheWrite = 0 } = usage
  const perMillion =
    Math.max(0, usage.input - cached - cacheWrite) * price.input +
    cached * (price.cached ?? price.input) +
    cacheWrite * (price.cacheWrite ?? price.input) +
    usage.output * price.output
  return perMillion / 1_000_000
}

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

function dollars(input: number, output: number, cached: number): ModelProfile {
  return { price: { input, output, cached, cacheWrite: input * 1.25, currency: 'USD' } }
}

/** From published model pages. Later rows win. */
const facts: Fact[] = [
  { at: ['openai', 'azure', 'deepseek', 'zhipu'], profile: { maxTools: 128 } },

  {
    model: /\bgpt-(5\.6|6)-(sol|luna)$/,
    profile: { vision: true, contextSize: 1_050_000, maxOutput: 128_000 },
  },
  { at: ['openai'], model: /^gpt-6-sol$/, profile: dollars(2, 10, 0.2) },
  { at: ['openai'], model: /^gpt-6-luna$/, profile: dollars(0.1, 0.5, 0.01) },
  { at: ['openai'], model: /^gpt-5\.6-luna$/, profile: dollars(0.2, 1.2, 0.02) },

  {
    model: /\bclaude-((opus|sonnet)-5([-.]5)?|haiku-5[-.]5|fable-5[-.]1)$/,
    profile: { vision: true, contextSize: 1_000_000, maxOutput: 128_000 },
  },
  { model: /\bclaude-haiku-4[-.]5/, profile: { vision: true, contextSize: 200_000, maxOutput: 64_000 } },
  { at: ['anthropic'], model: /^claude-fable-5-1$/, profile: dollars(10, 50, 0.25) },
  { at: ['anthropic'], model: /^claude-opus-5-5$/, profile: dollars(4, 20, 0.2) },
  { at: ['anthropic'], model: /^claude-opus-5$/, profile: dollars(5, 25, 0.5) },
  { at: ['anthropic'], model: /^claude-sonnet-5(-5)?$/, profile: dollars(2, 10, 0.2) },
  { at: ['anthropic'], model: /^claude-haiku-4-5/, profile: dollars(1, 5, 0.1) },

  {
    model: /\bgemini-3-flash(-preview)?$/,
    profile: { vision: true, audio: true, contextSize: 1_048_576, maxOutput: 65_536 },
  },
  { at: ['deepseek'], model: /^deepseek-(chat|reasoner)$/, profile: { vision: false } },
  {
    at: ['deepseek'],
    model: /^deepseek-v4-(flash|pro)$/,
    profile: { contextSize: 1_000_000, maxOutput: 384_000 },
  },
  { at: ['moonshot'], model: /^kimi-k2\.6$/, profile: { vision: true, contextSize: 262_144 } },
  { at: ['moonshot'], model: /^kimi-k3$/, profile: { vision: true, contextSize: 1_048_576 } },
]

/** The user's settings for a model, over what is known about it. */
export function modelProfile(
  provider: Pick<Provider, 'preset' | 'baseUrl' | 'modelSettings'>,
  model: string,
): ModelProfile {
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

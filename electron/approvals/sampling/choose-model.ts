import type { ModelChoice, SamplingParams } from '@shared/request'

export interface Candidate {
  /** `provider/model`. */
  ref: string
  /** Any measure that ranks the candidates alike, such as dollars per million output tokens. */
  price?: number
  vision?: boolean
  audio?: boolean
}

/** Makers name their tiers alike, and nothing else tells us how large a model is. 0 is small and 1 large. */
const tiers: [pattern: RegExp, size: number][] = [
  [/\b(nano|mini|flash|haiku|lite|turbo|small|air|instant|speed|tiny)\b/i, 0.15],
  [/\b(opus|pro|max|ultra|large|reasoner|thinking|r1)\b/i, 0.9],
]

function sizeOf(ref: string): number {
  const model = ref.slice(ref.indexOf('/') + 1)
  const billions = /(?<![a-z\d.])(\d+(?:\.\d+)?)b\b/i.exec(model)?.[1]
  if (billions) return Math.min(1, Math.log10(1 + Number(billions)) / 3)
  return tiers.find(([pattern]) => pattern.test(model))?.[1] ?? 0.5
}

/** Hints first, in order, as substrings. Then the priorities. The person's own model wins every tie. */
export function chooseModel(
  candidates: Candidate[],
  usual: string | undefined,
  preferences: SamplingParams['modelPreferences'] = {},
): ModelChoice | undefined {
  const { hints = [], costPriority = 0, speedPriority = 0, intelligencePriority = 0 } = preferences
  const dearest = Math.max(0, ...candidates.map(({ price = 0 }) => price))

  function score({ ref, price }: Candidate): number {
    const size = sizeOf(ref)
    const cost = price === undefined ? size : price / (dearest || 1)
    // Rounded, so that priorities which cancel out make a tie.
    return Math.round(
      1e6 * (costPriority * (1 - cost) + speedPriority * (1 - size) + intelligencePriority * size),
    )
  }

  const ranked = candidates.toSorted(
    (a, b) => score(b) - score(a) || Number(b.ref === usual) - Number(a.ref === usual),
  )
  for (const { name: hint } of hints) {
    const match = hint && ranked.find(({ ref }) => ref.toLowerCase().includes(hint.toLowerCase()))
    if (match) return { model: match.ref, reason: { kind: 'hint', hint } }
  }

  const [best, worst] = [ranked[0], ranked.at(-1)]
  if (!best || !worst) return undefined
  if (score(best) === score(worst)) return { model: best.ref, reason: { kind: 'default' } }
  const weights = { cost: costPriority, speed: speedPriority, intelligence: intelligencePriority }
  const priority = (['cost', 'speed', 'intelligence'] as const).reduce((a, b) =>
    weights[b] > weights[a] ? b : a,
  )
  return { model: best.ref, reason: { kind: 'priority', priority } }
}

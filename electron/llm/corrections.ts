import type { Problem, ProblemCode } from '@shared/problem'
import type { Target } from './adapter'
import { moonshotSchemas, type Quirks } from './quirks'
import type { ModelRequest } from './stream'

interface Correction {
  /** A kind of problem, or the words of a refusal. */
  on: ProblemCode | RegExp
  /** The model setting that, once known, is not overruled. */
  unless?: 'tools' | 'vision'
  /** The parameter at fault, whose name a refusal could also mention by chance. */
  given?: keyof ModelRequest
  quirks: Partial<Quirks>
}

/** Gateways and deployment names hide who is behind them, so some quirks show only in a refusal. */
const corrections: Correction[] = [
  { on: 'tools-unsupported', unless: 'tools', quirks: { promptedTools: true } },
  { on: 'images-unsupported', unless: 'vision', quirks: { images: false } },
  { on: 'provider-run-unavailable', given: 'remote', quirks: { runsServers: false } },
  { on: /Function tools with reasoning_effort/i, quirks: { api: 'openai-responses' } },
  { on: /max_tokens.*max_completion_tokens/s, quirks: { maxTokensField: 'max_completion_tokens' } },
  { on: /temperature/i, given: 'temperature', quirks: { maxTemperature: false } },
  { on: /top_p/i, given: 'topP', quirks: { maxTemperature: false } },
  { on: /['"`]stop(_sequences)?['"`]/, given: 'stopSequences', quirks: { maxStops: 0 } },
  { on: /stream_options/, quirks: { usageOption: false } },
  { on: /tool_choice/, given: 'toolChoice', quirks: { forcedToolChoice: false } },
  { on: /cache_control/, quirks: { cacheControl: false } },
  { on: /reasoning[. ]summar/, quirks: { reasoningSummary: false } },
  { on: /reasoning_content.*(is missing|passed back)/, quirks: { reasoningReplay: 'required' } },
  {
    on: /^(?=.*reasoning)(?=.*(unsupported|not permitted|unknown (name|field)))(?!.*effort)/is,
    quirks: { reasoningReplay: 'never' },
  },
  { on: /bound to a different conversation/, quirks: { dropUnboundThinking: true } },
  { on: /failed to parse grammar|Pattern must start with/i, quirks: { grammar: true } },
  { on: /Unknown name .* at 'tools/, quirks: { openApiSubset: true } },
  { on: /moonshot flavored json schema/, quirks: moonshotSchemas },
  { on: /thought_signature/, quirks: { thoughtSignatures: true } },
]

/** A change to the quirks that answers this problem and has not been tried. */
export function correctionFor(
  problem: Problem,
  request: ModelRequest,
  { profile, quirks }: Target,
  tried: Partial<Quirks>,
): Partial<Quirks> | undefined {
  const refusal = problem.code === 'request-refused' ? (problem.detail ?? '') : ''
  const current = new Map(Object.entries(quirks))
  return corrections.find(
    ({ on, unless, given, quirks: change }) =>
      (typeof on === 'string' ? on === problem.code : on.test(refusal)) &&
      (!given || request[given] !== undefined) &&
      !(unless && profile[unless] !== undefined) &&
      Object.entries(change).some(([key, value]) => current.get(key) !== value && !(key in tried)),
  )?.quirks
}

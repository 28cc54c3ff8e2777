import type { ChatSetup } from '@shared/assistant'
import { ASSUMED_CONTEXT, COMPACT_AT } from '@shared/context-size'
import type { AssistantMessage, ContextUse, Message, Summary } from '@shared/message'
import type { ModelProfile } from '@shared/model-profile'
import type { Problem, ProblemCode } from '@shared/problem'
import type { ModelRequest } from '../llm/stream'
import { estimateTokens } from '../llm/token-estimate'
import type { ReadBlob } from './call-result'
import type { Catalog } from './catalog'
import { createReplay, isSummary, splitAtSummary } from './history'
import { toolboxFor } from './toolbox'

/** Definitions may take this share of the context. Every request pays for them, so there is a ceiling too. */
const DEFINITIONS_SHARE = 1 / 4
const DEFINITIONS_TOKENS = 32_000
/** The share of a chat that compaction leaves as it is. */
const KEPT_SHARE = 1 / 4
const SMALLEST_ROOM = 2048

interface Setting {
  model: string
  profile: ModelProfile
  setup?: ChatSetup
  /** The branch that the next answer follows. */
  history: readonly Message[]
  catalog(): Catalog
  readBlob: ReadBlob
}

export type ChatContext = ReturnType<typeof openContext>

const isAnswer = (message: Message): message is AssistantMessage =>
  message.role === 'assistant' && !isSummary(message)

/** Decides what of a chat and its tools goes into each request of one run, and what to give up when it is refused. */
export function openContext({ model, profile, catalog, readBlob, setup = {}, ...setting }: Setting) {
  const { temperature, topP, maxTokens } = setup
  const prompt = setup.systemPrompt?.trim() ?? ''
  const promptTokens = estimateTokens(prompt)
  const history = [...setting.history]
  const size = profile.contextSize ?? ASSUMED_CONTEXT
  const ownAnswer = history.filter(isAnswer).findLast((answer) => answer.model === model)
  let refusedAt = ownAnswer?.toolSearch?.refusedAt
  let replay = createReplay(size, readBlob)

  function chooseTools() {
    const situation = { catalog: catalog(), hasCutResult: replay.hasCutResult(history) }
    const listed = toolboxFor({ ...situation, isSearching: false }, size)
    const searched = toolboxFor({ ...situation, isSearching: true }, size)
    const count = situation.catalog.specs.length
    const saving = listed.tokens - searched.tokens
    const isLarge = situation.catalog.tokens > Math.min(size * DEFINITIONS_SHARE, DEFINITIONS_TOKENS)
    const reasons: [ProblemCode, boolean][] = [
      ['tool-search-count', listed.specs.length > (profile.maxTools ?? Infinity)],
      ['tool-search-size', isLarge && saving > 0],
      ['tool-search-refused', count >= (refusedAt ?? Infinity)],
    ]
    const reason = reasons.find(([, holds]) => holds)?.[0]
    return { toolbox: reason ? searched : listed, reason, count, saving: reason ? 0 : saving }
  }

  /** The provider's count at the last answer, and an estimate of what came after. A summary makes it stale. */
  function reportedTokens(): number | undefined {
    const at = history.findLastIndex(
      (message) =>
        message.role === 'assistant' &&
        (message.summary ? message.status.kind === 'complete' : message.usage?.input),
    )
    const last = history[at]
    if (!last || !isAnswer(last) || !last.usage || last.model !== model) return undefined
    const since = history.slice(at + 1).filter((message) => !isSummary(message))
    const promptChange = promptTokens - (last.promptTokens ?? 0)
    return (
      last.usage.input +
      last.usage.output +
      promptChange +
      replay.of(last).resultTokens +
      replay.tokens(since)
    )
  }

  const chatTokens = () => replay.tokens(replay.standing(history))

  /**
   * Where a summary would end, if there is anything for it to cover. A call and its result are one message, so no
   * place parts them. The model has yet to read the last message, which therefore stays if `keepLast`.
   */
  function planSummary(reason: Summary['reason'], keepLast: boolean): Summary | undefined {
    const { recent } = splitAtSummary(history, { excerpts: reason !== 'asked' })
    let budget = Math.min(replay.room, replay.tokens(recent)) * KEPT_SHARE
    const fitting = recent.findLastIndex((message) => (budget -= replay.of(message).tokens) < 0) + 1
    const mustKeep = keepLast || recent.at(-1)?.role === 'user'
    const earliest = Math.min(fitting, recent.length - Number(mustKeep))
    const turnStart = recent.findIndex(({ role }, at) => at >= earliest && role === 'user')
    const end = turnStart < 0 ? earliest : turnStart
    const firstKept = recent[end]
    const [first, second] = recent.slice(0, Math.max(0, end))
    // A short request on its own would be sent again after its summary.
    if (!first || (!second && replay.isRepeatable(first) && firstKept?.role !== 'user')) return undefined
    return { reason, kept: firstKept ? history.length - history.indexOf(firstKept) : 0 }
  }

  return {
    history,
    planSummary,
    promptTokens,
    withSetup: (request: ModelRequest): ModelRequest => ({
      ...request,
      ...{ temperature, topP, maxTokens },
      system: [prompt, request.system].filter(Boolean).join('\n\n') || undefined,
    }),
    get replay() {
      return replay
    },

    /** The tools of the next request, and what its answer should record and say about them. */
    tools() {
      const { toolbox, reason, count } = chooseTools()
      const isNew = reason && !history.findLast(isAnswer)?.toolSearch
      const notes: Problem[] = isNew ? [{ code: reason, values: { count } }] : []
      return { toolbox, notes, toolSearch: reason && { refusedAt } }
    },

    measure(): ContextUse {
      const { toolbox, count } = chooseTools()
      const reported = reportedTokens()
      return {
        tokens: Math.max(0, reported ?? promptTokens + toolbox.tokens + chatTokens()),
        isEstimate: reported === undefined,
        size: profile.contextSize,
        tools: { count, tokens: toolbox.tokens, areSearched: toolbox.isSearching },
        canCompact: planSummary('asked', false) !== undefined,
      }
    },

    /** A guess at the size is no ground for giving up detail, so without one this waits for a refusal. */
    summaryDue(): Summary | undefined {
      if (!profile.contextSize) return undefined
      const estimate = promptTokens + chooseTools().toolbox.tokens + chatTokens()
      const reported = reportedTokens() ?? 0
      // A count far under the estimate comes from a runtime that dropped the start of the chat.
      const tokens = reported < estimate / 2 ? estimate : reported
      return tokens > size * COMPACT_AT ? planSummary('near-limit', true) : undefined
    },

    /** Makes the next request smaller than one that was refused. Gives nothing when nothing more can go. */
    relieve({ code }: Problem): { summary?: Summary } | undefined {
      const { toolbox, count, saving } = chooseTools()
      function search() {
        refusedAt = count
        return {}
      }
      if (code === 'too-many-tools') return count && !toolbox.isSearching ? search() : undefined
      if (code !== 'context-overflow') return undefined

      const before = chatTokens()
      if (saving >= before) return search()
      replay = createReplay(
        Math.max(SMALLEST_ROOM, Math.min(replay.room, toolbox.tokens + before) / 2),
        readBlob,
      )
      const older = planSummary('overflow', true)
      if (older) return { summary: older }
      if (saving > 0) return search()
      if (chatTokens() < before) return {}
      const all = planSummary('overflow', false)
      return all && { summary: all }
    },
  }
}

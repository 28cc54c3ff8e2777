import { z } from 'zod'
import { ProblemError } from '@shared/problem'
import { estimateTokens, startOf } from '../../llm/token-estimate'
import { INLINE_LENGTH } from '../../store/tool-output'
import { resultId, wholeText } from '../call-result'
import { hostTool, type HostCall, type Situation } from './host-tool'

/** Tokens left for the line that says where to go on. */
const FOOTER_TOKENS = 40
/** Characters shown on each side of a match. */
const SURROUNDING = 120
const MOST_MATCHES = 20

const isOffered = ({ hasCutResult }: Situation) => hasCutResult
const place = {
  result: z.string().describe('The id given where the result was cut.'),
  offset: z.int().min(0).default(0).describe('The character to start from.'),
}

/** An answer that was itself cut would send the model round in circles. */
const pageTokens = ({ allowance }: HostCall) => Math.min(allowance, INLINE_LENGTH / 4) - FOOTER_TOKENS

/** An id is only ever looked up among the chat's own calls and messages. */
function load(id: string, { history, blobs }: HostCall): Promise<string> {
  const parts = history.findLast((message) => message.attachments && resultId(message) === id)?.attachments
  if (parts) return wholeText({ isError: false, parts }, blobs.read)
  const state = history
    .flatMap((message) => (message.role === 'assistant' ? message.calls : []))
    .findLast((call) => resultId(call) === id)?.state
  if (state?.kind !== 'done') throw new ProblemError({ code: 'result-not-found' })
  return wholeText(state.output, blobs.read)
}

export const readResult = hostTool(z.object(place), {
  isOffered,
  description: 'Reads on in a tool result of which you were given only the start.',
  async answer({ result, offset }, call) {
    const text = await load(result, call)
    const page = startOf(text.slice(offset), pageTokens(call))
    const end = offset + page.length
    return end < text.length
      ? `${page}\n[Characters ${offset} to ${end} of ${text.length}. Go on with offset ${end}.]`
      : `${page}\n[The result ends at character ${text.length}.]`
  },
})

export const searchResult = hostTool(
  z.object({ ...place, query: z.string().min(1).max(200).describe('Exact text, in any case.') }),
  {
    isOffered,
    description: 'Finds text anywhere in a tool result of which you were given only the start.',
    async answer({ result, query, offset }, call) {
      const text = await load(result, call)
      const pattern = new RegExp(RegExp.escape(query), 'gi')
      pattern.lastIndex = offset
      const lines: string[] = []
      let tokens = 0
      for (const { index } of text.matchAll(pattern)) {
        const around = text.slice(Math.max(0, index - SURROUNDING), index + query.length + SURROUNDING)
        const line = `[At ${index}] ${around.toWellFormed()}\n`
        tokens += estimateTokens(line)
        if (lines.length >= MOST_MATCHES || (lines.length && tokens > pageTokens(call)))
          return `${lines.join('')}[There are more matches. Go on with offset ${index}.]`
        lines.push(line)
      }
      return `${lines.join('')}[${lines.length ? 'No more matches' : 'No match'} in ${text.length} characters.]`
    },
  },
)

import type { Message, OutputPart, TextPart, ToolCall, ToolOutput } from '@shared/message'
import { explain } from '@shared/problem'
import type { Part } from '../llm/stream'
import { abridge, estimateTokens, startOf, TOKENS_PER_MEDIUM } from '../llm/token-estimate'

/** Images and sounds of one result that a model is given, however small its context. */
const FEWEST_MEDIA = 4
const SEPARATOR = '\n\n'

export type ReadBlob = (blob: string) => Promise<Buffer>

interface Medium {
  type: 'image' | 'audio'
  mimeType: string
  blob: string
}

/** What the model is given for a call, before any image is read from disk. */
export interface ResultDraft {
  isError: boolean
  isCut: boolean
  content: ({ type: 'text'; text: string } | Medium)[]
}

const text = (value: string) => ({ type: 'text', text: value }) as const

/** Short enough for a small model to copy. */
export const resultId = ({ id }: ToolCall | Message) => id.slice(0, 8)

/** `label` comes before the text, which may be only the start of `whole`. */
type Piece = Medium | (TextPart & { label?: string })

function pieceOf(part: OutputPart): Piece {
  switch (part.type) {
    case 'text':
      return { ...part, label: part.uri && `[Resource ${part.uri}]\n` }
    case 'link':
      return text(
        `[Link to the resource ${part.uri}: ${[part.name, part.description].filter(Boolean).join('. ')}]`,
      )
    case 'file':
      return text(
        `[The user was given a file of type ${part.mimeType}, ${part.size} bytes: ${part.uri ?? ''}]`,
      )
    case 'image':
    case 'audio':
      return { type: part.type, mimeType: part.mimeType, blob: part.blob }
  }
}

function piecesOf({ parts, structured }: ToolOutput): Piece[] {
  // Servers repeat structured content as text, so it is added only where they did not.
  const shown = structured && !parts.some(({ type }) => type === 'text') ? [...parts, structured] : parts
  return shown.length ? shown.map(pieceOf) : [text('[The tool returned nothing.]')]
}

/** All the text of a result, in which the offsets that the model is told are counted. */
export async function wholeText(output: ToolOutput, readBlob: ReadBlob): Promise<string> {
  const texts = piecesOf(output)
    .filter((piece) => piece.type === 'text')
    .map(
      async ({ label = '', text: start, whole }) =>
        label + (whole ? String(await readBlob(whole.blob)) : start),
    )
  return (await Promise.all(texts)).join(SEPARATOR)
}

function fitOutput(output: ToolOutput, id: string, allowance: number): Omit<ResultDraft, 'isError'> {
  const all = piecesOf(output)
  const unseen = all
    .filter((piece) => piece.type !== 'text')
    .slice(Math.max(FEWEST_MEDIA, allowance / TOKENS_PER_MEDIUM))
  const content = all.flatMap((piece): ResultDraft['content'] => {
    if (piece.type === 'text') return [text((piece.label ?? '') + piece.text)]
    return unseen.includes(piece) ? [] : [piece]
  })
  const left = unseen.length
    ? [text(`[${unseen.length} more images or sounds were shown only to the user.]`)]
    : []

  const stored = all.filter((piece) => piece.type === 'text')
  const firstLong = stored.findIndex(({ whole }) => whole)
  const inline = content
    .filter((piece) => piece.type === 'text')
    .slice(0, firstLong < 0 ? undefined : firstLong + 1)
    .map((piece) => piece.text)
    .join(SEPARATOR)
  if (firstLong < 0 && estimateTokens(inline) <= allowance)
    return { isCut: false, content: [...content, ...left] }

  const start = startOf(inline, allowance)
  const length = stored.reduce(
    (sum, { label = '', text: own, whole }) => sum + SEPARATOR.length + label.length + (whole ?? own).length,
    -SEPARATOR.length,
  )
  const notice = `[Only the first ${start.length} of ${length} characters are shown. For the rest, call read_result with {"result":"${id}","offset":${start.length}}, or search_result.]`
  const media = content.filter((piece) => piece.type !== 'text')
  return { isCut: true, content: [text(`${start}\n${notice}`), ...media, ...left] }
}

function whyNoOutput({ state }: ToolCall): string {
  switch (state.kind) {
    case 'denied':
      return `The user denied this call, and it did not run.${state.reason ? ` Their reason: ${state.reason}` : ''}`
    case 'failed':
      return [`Error: ${explain(state.problem, 'en').cause}`, state.problem.detail].filter(Boolean).join('\n')
    case 'stopped':
      return state.sent
        ? 'The user stopped this call while it ran. It may have had some effect.'
        : 'This call was stopped before it ran.'
    default:
      return 'The outcome of this call is unknown: the app closed while it ran. Check before you repeat it.'
  }
}

/** However a call ended, it has a result. `allowance` is in tokens. */
export function draftResult(call: ToolCall, allowance: number): ResultDraft {
  const { state, editedArguments } = call
  const edited = editedArguments ? [text(`[The user changed the arguments to ${editedArguments}]`)] : []
  if (state.kind !== 'done')
    return { isError: true, isCut: false, content: [...edited, text(abridge(whyNoOutput(call), allowance))] }
  const { isCut, content } = fitOutput(state.output, resultId(call), allowance)
  return { isError: state.output.isError, isCut, content: [...edited, ...content] }
}

/** A message's attachments are fitted, and paged through, like the result of a call. */
export function draftAttachments(message: Message, allowance: number): Omit<ResultDraft, 'isError'> {
  const { attachments: parts = [] } = message
  return parts.length
    ? fitOutput({ isError: false, parts }, resultId(message), allowance)
    : { isCut: false, content: [] }
}

/** For where only text can go. */
export const asText = (content: ResultDraft['content']) =>
  content.map((piece) => (piece.type === 'text' ? piece.text : `[${piece.type}]`)).join('\n')

export function loadContent(content: ResultDraft['content'], readBlob: ReadBlob): Promise<Part[]> {
  return Promise.all(
    content.map(async (piece) => {
      if (piece.type === 'text') return piece
      const { type, mimeType, blob } = piece
      return readBlob(blob).then(
        (bytes) => ({ type, mimeType, data: bytes.toString('base64') }),
        () => text(`[The ${type} is no longer stored.]`),
      )
    }),
  )
}

import type { OutputPart, ToolCall, ToolOutput } from '@shared/message'
import { explain } from '@shared/problem'
import type { AnsweredCall, Part } from '../llm/stream'

/** Gives a blob as base64. */
export type ReadBlob = (blob: string) => Promise<string>

const text = (value: string): Part => ({ type: 'text', text: value })

async function toPart(part: OutputPart, readBlob: ReadBlob): Promise<Part> {
  switch (part.type) {
    case 'text': {
      const source = part.uri ? `[Resource ${part.uri}]\n` : ''
      const cut =
        part.whole && `\n[Only the first ${part.text.length} of ${part.whole.length} characters are shown.]`
      return text(source + part.text + (cut ?? ''))
    }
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
      return readBlob(part.blob).then(
        (data) => ({ type: part.type as 'image' | 'audio', mimeType: part.mimeType, data }),
        () => text(`[The ${part.type} is no longer stored.]`),
      )
  }
}

async function outputParts({ parts, structured }: ToolOutput, readBlob: ReadBlob): Promise<Part[]> {
  // Servers repeat structured content as text, so it is added only where they did not.
  const shown = structured && !parts.some(({ type }) => type === 'text') ? [...parts, structured] : parts
  if (!shown.length) return [text('[The tool returned nothing.]')]
  return Promise.all(shown.map((part) => toPart(part, readBlob)))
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

/** Exactly what the model is given for a call, however the call ended. */
export async function resultForModel(call: ToolCall, readBlob: ReadBlob): Promise<AnsweredCall['result']> {
  const { state, editedArguments } = call
  const edited = editedArguments ? [text(`[The user changed the arguments to ${editedArguments}]`)] : []
  if (state.kind !== 'done') return { isError: true, content: [...edited, text(whyNoOutput(call))] }
  return {
    isError: state.output.isError,
    content: [...edited, ...(await outputParts(state.output, readBlob))],
  }
}

import { proposedArguments, type Message, type OutputPart, type ToolCall } from '@shared/message'
import { explain } from '@shared/problem'
import { fill, type Language, type Values } from '@shared/text/phrase'
import { exportText } from '@shared/text/transfer'
import type { Transcript } from '@shared/transfer'
import { formatTime } from '../../ui/format'

export type Piece =
  | { kind: 'markdown' | 'plain' | 'code' | 'note'; text: string }
  | { kind: 'picture'; text: string; dataUrl: string }
  | { kind: 'fold'; text: string; pieces: Piece[] }

/** A chat as a document, before it is given a format. */
export interface Outline {
  title: string
  language: Language
  turns: { heading: string; isUser: boolean; pieces: Piece[] }[]
}

export function outline({ title, messages, blobs }: Transcript, language: Language): Outline {
  const t = (key: keyof typeof exportText, values?: Values) => fill(exportText[key], language, values)

  function part(item: OutputPart): Piece {
    if (item.type === 'text') {
      const whole = item.whole && blobs[item.whole.blob]
      return {
        kind: 'code',
        text: whole ? new TextDecoder().decode(Uint8Array.fromBase64(whole)) : item.text,
      }
    }
    if (item.type === 'link') return { kind: 'note', text: `${item.name} (${item.uri})` }
    const text = `${t('attachment')}: ${item.uri ?? item.mimeType}`
    const data = /^image\/[\w.+-]+$/.test(item.mimeType) && blobs[item.blob]
    return data
      ? { kind: 'picture', text, dataUrl: `data:${item.mimeType};base64,${data}` }
      : { kind: 'note', text }
  }

  function result({ state }: ToolCall): Piece[] {
    if (state.kind === 'failed') return [{ kind: 'note', text: explain(state.problem, language).cause }]
    if (state.kind !== 'done') return [{ kind: 'note', text: t(state.kind) }]
    const { parts, structured } = state.output
    return (parts.length || !structured ? parts : [structured]).map(part)
  }

  function toolCall(call: ToolCall): Piece {
    const name = call.target
      ? `${call.target.server} · ${call.target.tool}`
      : (call.hostTool ?? call.wire.name)
    const sent: Piece = { kind: 'code', text: call.editedArguments ?? proposedArguments(call) }
    return { kind: 'fold', text: t('tool', { name }), pieces: [sent, ...result(call)] }
  }

  function pieces(message: Message): Piece[] {
    const attachments = (message.attachments ?? []).map((item): Piece => {
      if (item.type !== 'text') return part(item)
      return {
        kind: 'fold',
        text: [t('attachment'), item.uri].filter(Boolean).join(': '),
        pieces: [part(item)],
      }
    })
    if (message.role === 'user') return [...attachments, { kind: 'plain', text: message.text }]
    const { reasoning, text, calls, status } = message
    const ending = status.kind === 'failed' ? explain(status.problem, language).cause : t('unfinished')
    return [
      ...attachments,
      { kind: 'fold', text: reasoning && t('reasoning'), pieces: [{ kind: 'plain', text: reasoning }] },
      { kind: 'markdown', text },
      ...calls.map(toolCall),
      { kind: 'note', text: status.kind === 'complete' ? '' : ending },
    ]
  }

  function speaker(message: Message): string {
    if (message.role === 'user') return t('you')
    return message.summary ? t('summary') : message.model || t('assistant')
  }

  return {
    title: title || t('untitled'),
    language,
    turns: messages.map((message) => ({
      heading: `${speaker(message)} · ${formatTime(message.createdAt, language)}`,
      isUser: message.role === 'user',
      pieces: pieces(message).filter(({ text }) => text),
    })),
  }
}

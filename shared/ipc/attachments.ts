import { z } from 'zod'
import { attachmentsSchema, partSchema } from '../attachments'
import type { OutputPart } from '../message'
import type { Problem } from '../problem'
import { call } from './call'

export type AttachmentState =
  | { kind: 'reading'; share?: number }
  | { kind: 'ready'; part: OutputPart; notes: Problem[] }
  | { kind: 'failed'; problem: Problem }

const id = z.uuid()
const outgoing = z.object({ chatId: z.string(), parts: attachmentsSchema })

export const attachmentCalls = {
  /** Starts reading a file. `imageType` marks an image that the window has already made fit to send. */
  'attachments.add': call(
    z.object({
      id,
      name: z.string().max(1000),
      bytes: z.instanceof(Uint8Array),
      imageType: z.enum(['image/png', 'image/jpeg']).optional(),
    }),
  ).returns(),
  /** Answers when the reading ends, or after a moment with how far it is. */
  'attachments.follow': call(id).returns<AttachmentState>(),
  /** Copies a resource's content to where it outlasts a restart. */
  'attachments.hold': call(z.object({ id, part: partSchema })).returns<OutputPart>(),
  /** Stops the reading, and deletes what was stored for it. */
  'attachments.discard': call(id).returns(),
  /** What the chat's model would not get of these parts. */
  'attachments.check': call(outgoing).returns<Problem[]>(),
  /** The parts in the form for `chat.send`. */
  'attachments.prepare': call(outgoing).returns<OutputPart[]>(),
}

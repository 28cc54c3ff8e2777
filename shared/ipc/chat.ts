import { z } from 'zod'
import { attachmentsSchema, promptMessagesSchema } from '../attachments'
import type { ContextUse } from '../message'
import { call } from './call'

const MAX_MESSAGE_LENGTH = 10_000_000

const chatId = z.uuid()

export const chatCalls = {
  'chat.new': call(z.void()).returns(),
  'chat.open': call(chatId).returns(),
  'chat.remove': call(chatId).returns(),
  'chat.update': call(
    z.object({
      id: chatId,
      title: z.string().min(1).max(200).optional(),
      model: z.string().optional(),
      offServers: z.array(z.string()).optional(),
    }),
  ).returns(),
  'chat.send': call(
    z
      .object({ chatId, text: z.string().max(MAX_MESSAGE_LENGTH), attachments: attachmentsSchema.optional() })
      .refine(
        ({ text, attachments }) => text || attachments?.length,
        'A message needs text or an attachment',
      ),
  ).returns(),
  /** Adds the messages of a server's prompt, as the person saw them. The model answers if the last is the user's. */
  'chat.sendPrompt': call(
    z.object({ chatId, server: z.string(), name: z.string(), messages: promptMessagesSchema }),
  ).returns(),
  /** Goes on from the last message: Continue after the step limit, Retry after a failure. */
  'chat.resume': call(chatId).returns(),
  'chat.context': call(chatId).returns<ContextUse>(),
  'chat.compact': call(chatId).returns(),
  'chat.stop': call(chatId).returns(),
  'chat.skipWaiting': call(chatId).returns(),
}

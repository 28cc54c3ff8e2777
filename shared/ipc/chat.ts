import { z } from 'zod'
import { attachmentsSchema, promptMessagesSchema } from '../attachments'
import { LONGEST_TITLE, MOST_COLUMNS } from '../chat'
import type { ContextUse } from '../message'
import { assistantCalls, nameSchema, setupSchema } from './assistants'
import { call } from './call'

const MAX_MESSAGE_LENGTH = 10_000_000

const chatId = z.uuid()

export const chatCalls = {
  ...assistantCalls,
  'chat.new': call(z.object({ assistantId: z.string() }).optional()).returns(),
  'chat.open': call(chatId).returns(),
  /** Counts the rows that come before the end of a long transcript. */
  'chat.readStart': call(chatId).returns(),
  /** Puts these of them in the state, in place of those asked for before. */
  'chat.showRows': call(z.object({ chatId, first: z.int().min(0), last: z.int().min(0) })).returns(),
  /** Hides a chat, which `chat.takeBack` can undo until `chat.remove`, a short wait or a restart erases it. */
  'chat.discard': call(chatId).returns(),
  'chat.takeBack': call(chatId).returns(),
  'chat.remove': call(chatId).returns(),
  /** A key set to `undefined` goes back to the assistant's value, or the default. */
  'chat.update': call(
    setupSchema.extend({
      id: chatId,
      title: z.string().min(1).max(LONGEST_TITLE).exactOptional(),
      offServers: z.array(z.string()).exactOptional(),
      alongside: z
        .array(z.string())
        .max(MOST_COLUMNS - 1)
        .optional(),
      pinned: z.boolean().optional(),
      folder: nameSchema.optional(),
    }),
  ).returns(),
  /** New chats take it too. */
  'chat.pickModel': call(z.object({ chatId, model: z.string().min(1) })).returns(),
  'chat.assign': call(z.object({ chatId, assistantId: z.string().optional() })).returns(),
  'chat.moveFolder': call(z.object({ from: z.string(), to: nameSchema.optional() })).returns(),
  'chat.suggestTitle': call(chatId).returns<string>(),
  'chat.writeTitles': call(z.boolean()).returns(),
  /** Shows the newest branch through any of these messages. */
  'chat.switchBranch': call(z.object({ chatId, messageIds: z.array(z.string()).min(1) })).returns(),
  'chat.edit': call(
    z.object({ chatId, messageId: z.string(), text: z.string().max(MAX_MESSAGE_LENGTH) }),
  ).returns(),
  /** Without `model`, the chat's own answers. */
  'chat.regenerate': call(
    z.object({ chatId, messageId: z.string(), model: z.string().optional() }),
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
  /** Gets ready for a message in this chat. */
  'chat.warmUp': call(chatId).returns(),
  'chat.context': call(chatId).returns<ContextUse>(),
  'chat.compact': call(chatId).returns(),
  'chat.stop': call(chatId).returns(),
  'chat.skipWaiting': call(chatId).returns(),
}

import { z } from 'zod'
import type { Hit } from '../search'
import { call } from './call'

export const searchCalls = {
  'search.messages': call(z.object({ text: z.string().max(1000), chatId: z.uuid().optional() })).returns<
    Hit[]
  >(),
  /** Opens the chat, on a branch that holds the message, and gives the number of its row. */
  'search.reveal': call(z.object({ chatId: z.uuid(), messageId: z.string() })).returns<number>(),
}

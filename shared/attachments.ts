import { z } from 'zod'
import type { OutputPart } from './message'

const MAX_ATTACHMENTS = 500

const uri = z.string().optional()

export const partSchema: z.ZodType<OutputPart, OutputPart> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('text'),
    text: z.string(),
    whole: z.object({ blob: z.string(), length: z.number() }).optional(),
    uri,
  }),
  z.object({
    type: z.enum(['image', 'audio', 'file']),
    mimeType: z.string(),
    blob: z.string(),
    size: z.number(),
    uri,
  }),
  z.object({
    type: z.literal('link'),
    uri: z.string(),
    name: z.string(),
    description: z.string().optional(),
    mimeType: z.string().optional(),
  }),
])

export const attachmentsSchema = z.array(partSchema).max(MAX_ATTACHMENTS)

export const promptMessagesSchema = z
  .array(z.object({ role: z.enum(['user', 'assistant']), part: partSchema }))
  .min(1)
  .max(MAX_ATTACHMENTS)

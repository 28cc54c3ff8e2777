import { z } from 'zod'

const samplingEdits = z.object({
  model: z.string(),
  systemPrompt: z.string(),
  /** The text blocks of the messages, in order. */
  texts: z.array(z.string()),
  maxTokens: z.number().int().positive(),
  temperature: z.number().min(0).max(2).optional(),
})

export const decisionSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('allow'),
    scope: z.enum(['once', 'chat', 'always']),
    editedArguments: z.string().optional(),
  }),
  /** Allows the call if a rule made since it was asked covers it, and otherwise leaves it waiting. */
  z.object({ kind: z.literal('apply-rules') }),
  z.object({ kind: z.literal('deny'), reason: z.string().optional() }),
  z.object({ kind: z.literal('send-to-model'), edits: samplingEdits }),
  z.object({ kind: z.literal('answer-myself') }),
  z.object({ kind: z.literal('regenerate') }),
  z.object({ kind: z.literal('back') }),
  z.object({ kind: z.literal('send-to-server'), text: z.string(), callArguments: z.array(z.string()) }),
  z.object({
    kind: z.literal('submit'),
    content: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())])),
  }),
  z.object({ kind: z.literal('open') }),
  z.object({ kind: z.literal('done') }),
  z.object({ kind: z.literal('decline') }),
  z.object({ kind: z.literal('cancel') }),
])

export type Decision = z.infer<typeof decisionSchema>
export type SamplingEdits = z.infer<typeof samplingEdits>
export type FormContent = Extract<Decision, { kind: 'submit' }>['content']

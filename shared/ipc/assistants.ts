import { z } from 'zod'
import { LONGEST_PROMPT, parameterRanges, type Parameter } from '../assistant'
import { LONGEST_NAME } from '../chat'
import { call } from './call'

function parameter(name: Parameter) {
  const { least, most, isWhole } = parameterRanges[name]
  return (isWhole ? z.int() : z.number()).min(least).max(most).optional()
}

export const nameSchema = z.string().trim().min(1).max(LONGEST_NAME)

export const setupSchema = z.object({
  systemPrompt: z.string().max(LONGEST_PROMPT).optional(),
  model: z.string().min(1).optional(),
  temperature: parameter('temperature'),
  topP: parameter('topP'),
  maxTokens: parameter('maxTokens'),
  servers: z.array(z.string()).optional(),
  offTools: z.record(z.string(), z.array(z.string())).optional(),
})

export const assistantCalls = {
  'assistants.save': call(setupSchema.extend({ id: z.string().min(1), name: nameSchema })).returns(),
  'assistants.remove': call(z.string()).returns(),
}

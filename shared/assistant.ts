/** How a chat talks to its model. A chat's own value wins over its assistant's, and a missing one means the default. */
export interface ChatSetup {
  systemPrompt?: string
  /** `provider/model`. */
  model?: string
  temperature?: number
  topP?: number
  maxTokens?: number
  /** The only servers on offer. Without this, all that are enabled. */
  servers?: string[]
  /** By server. */
  offTools?: Record<string, string[]>
}

export interface Assistant extends ChatSetup {
  id: string
  name: string
  updatedAt: number
}

export const LONGEST_PROMPT = 1_000_000

export const parameterRanges = {
  temperature: { least: 0, most: 2, isWhole: false },
  topP: { least: 0, most: 1, isWhole: false },
  maxTokens: { least: 1, most: 10_000_000, isWhole: true },
}

export type Parameter = keyof typeof parameterRanges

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

import type { ModelProfile } from '@shared/model-profile'
import type { Exchange } from './exchange'
import type { Quirks } from './quirks'
import type { ModelRequest, Reply } from './stream'

export interface Target {
  model: string
  profile: ModelProfile
  quirks: Quirks
}

export interface Output {
  text(piece: string): void
  reasoning(piece: string): void
  textWasReasoning(): void
}

/** One wire API. It is given a request already fitted to the target, and throws when the exchange fails. */
export interface Adapter {
  stream(request: ModelRequest, target: Target, exchange: Exchange, output: Output): Promise<Reply>
  list(exchange: Exchange): Promise<string[]>
}

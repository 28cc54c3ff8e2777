export type Api = 'openai-chat' | 'openai-responses' | 'anthropic'

/** Unchecked JSON, which tests look into freely. */
export type Body = ReturnType<typeof JSON.parse>

export interface RemoteResult {
  text: string
  /** A PNG, in base64. */
  image?: string
  isError?: boolean
}

/** One answer. Its parts are sent in the order of these fields. */
export interface Step {
  reasoning?: string
  /** One chunk, or a chunk for each item. */
  text?: string | Iterable<string> | AsyncIterable<string>
  /** Calls to servers that the provider was given. Anthropic runs a `later` one with the next request; OpenAI asks. */
  remote?: { server: string; name: string; arguments?: unknown; later?: boolean }[]
  hold?: Promise<unknown>
  after?: string
  /** A RegExp picks among the offered tools. Arguments given as text are sent as they are. */
  calls?: { name: string | RegExp; arguments?: unknown; id?: string }[]
  /** Closes the stream before its end, cleanly or by dropping the connection. */
  cut?: true | 'reset'
  finish?: 'stop' | 'calls' | 'length' | 'pause'
  usage?: { input: number; output: number; cached?: number }

  /** The whole stream, in place of the above. An object is one event; text goes on the wire as it is. */
  events?: Iterable<string | object> | AsyncIterable<string | object>

  /** A plain response in place of a stream. Text is served as HTML, anything else as JSON. */
  status?: number
  body?: unknown
  headers?: Record<string, string>
}

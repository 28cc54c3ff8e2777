import { z } from 'zod'
import type { Message, ToolOutput } from '@shared/message'
import { ProblemError } from '@shared/problem'
import { parseArguments } from '../../approvals/tool-arguments'
import type { Blobs } from '../../store/blobs'
import type { Catalog, CatalogTool } from '../catalog'

/** What decides whether a request offers a host tool. */
export interface Situation {
  catalog: Catalog
  isSearching: boolean
  /** The model was given only the start of some result. */
  hasCutResult: boolean
}

export interface HostCall {
  chatId: string
  catalog: Catalog
  /** The chat's own branch, including what a summary covers. */
  history: readonly Message[]
  /** Tokens of the answer that will reach the model. */
  allowance: number
  blobs: Pick<Blobs, 'read' | 'put'>
  signal: AbortSignal
}

type Behaviour<Input> =
  | { answer(input: Input, call: HostCall): string | Promise<string | ToolOutput> }
  /** Names the server's tool that the call really is. */
  | { forward(input: Input, catalog: Catalog): { tool: CatalogTool; arguments: string } }

interface About {
  description: string
  isOffered(situation: Situation): boolean
}

/** It takes the model's JSON text, and throws a `ProblemError` when it cannot go on. */
export type HostTool = About & Behaviour<string> & { inputSchema(): Record<string, unknown> }

export function hostTool<Input>(input: z.ZodType<Input>, tool: About & Behaviour<Input>): HostTool {
  function read(text: string): Input {
    // Many models write null for an argument that they mean to leave out.
    const given = Object.entries(parseArguments(text)).filter(([, value]) => value !== null)
    const parsed = input.safeParse(Object.fromEntries(given))
    if (parsed.success) return parsed.data
    throw new ProblemError({ code: 'arguments-invalid', detail: z.prettifyError(parsed.error) })
  }
  function inputSchema() {
    const { $schema: _dialect, ...schema } = z.toJSONSchema(input, { io: 'input' })
    return schema
  }
  return 'answer' in tool
    ? { ...tool, inputSchema, answer: (text, call) => tool.answer(read(text), call) }
    : { ...tool, inputSchema, forward: (text, catalog) => tool.forward(read(text), catalog) }
}

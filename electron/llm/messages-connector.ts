import type {
  BetaContentBlock,
  BetaContentBlockParam,
  BetaMCPToolResultBlock,
  BetaMCPToolset,
  BetaRequestMCPServerURLDefinition,
} from '@anthropic-ai/sdk/resources/beta/messages/messages'
import { z } from 'zod'
import { isFields, parseJson } from '../plumbing/json'
import { isDeclared, labelOf, remoteCall } from './remote-servers'
import type { AnsweredCall, ModelRequest, Part, RemoteServer } from './stream'

export const connectorBeta = 'mcp-client-2026-11-21'

export interface OpenBlock {
  block: BetaContentBlock
  json: string
}

const storedBlocks = z.object({ blocks: z.array(z.custom<BetaContentBlockParam>(isFields)) })

export function serverDefinition(server: RemoteServer): BetaRequestMCPServerURLDefinition {
  return { type: 'url', url: server.url, name: labelOf(server), authorization_token: server.token }
}

/** The list is pinned, so the model reads the definitions that were allowed and not what the server says now. */
export function toolset(server: RemoteServer): BetaMCPToolset {
  return {
    type: 'mcp_toolset',
    mcp_server_name: labelOf(server),
    default_config: { enabled: false },
    configs: Object.fromEntries(server.tools.map(({ name }) => [name, { enabled: true }])),
    tools: server.tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      input_schema: inputSchema,
    })),
  }
}

/** The blocks of an answer in which the connector had a part, as they came. */
export function blocksOf(opaque: unknown, request: ModelRequest): BetaContentBlockParam[] | undefined {
  return storedBlocks
    .safeParse(opaque)
    .data?.blocks.filter(
      (block) => block.type !== 'mcp_tool_listing' || isDeclared(request, block.mcp_server_name),
    )
}

/** A result that came only with the next answer is stored with its call. */
export const lateResultOf = (call: AnsweredCall) => storedBlocks.safeParse(call.opaque).data?.blocks ?? []

function partsOf({ content }: BetaMCPToolResultBlock): Part[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }]
  return (content ?? []).map((part) =>
    part.type === 'image'
      ? { type: 'image', mimeType: part.source.media_type, data: part.source.data }
      : { type: 'text', text: part.text ?? JSON.stringify(part) },
  )
}

function completed({ block, json }: OpenBlock): BetaContentBlock {
  if (block.type !== 'tool_use' && block.type !== 'mcp_tool_use') return block
  const input = json ? parseJson(json) : block.input
  return { ...block, input: isFields(input) ? input : {} }
}

/** Follows the connector's blocks through one answer. */
export function followConnector(request: ModelRequest) {
  const begun = new Set<string>()
  const isLate = (block: BetaContentBlock) =>
    block.type === 'mcp_tool_result' && !begun.has(block.tool_use_id)

  /** What must go back unchanged, if the answer is one that has to. */
  function opaque(all: OpenBlock[], isPaused: boolean) {
    const blocks = all
      .map(completed)
      .filter((block) => !isLate(block) && (block.type !== 'text' || block.text.trim()))
      .filter((block) => block.type !== 'mcp_tool_use' || begun.has(block.id))
    return isPaused || blocks.some(({ type }) => type.startsWith('mcp_')) ? { blocks, isPaused } : undefined
  }

  return {
    close({ block, json }: OpenBlock) {
      if (block.type === 'mcp_tool_use') {
        const { id, name: tool, server_name: label } = block
        const text = json || JSON.stringify(block.input ?? {})
        begun.add(id)
        request.remote?.watch({ type: 'call', ...remoteCall(request, { id, label, tool, arguments: text }) })
      }
      if (block.type === 'mcp_tool_result') {
        request.remote?.watch({
          type: 'result',
          id: block.tool_use_id,
          result: { content: partsOf(block), isError: block.is_error },
          opaque: isLate(block) ? { blocks: [block] } : undefined,
        })
      }
    },
    /** Ends the answer so far when the model speaks again after results, so that the chat keeps their order. */
    endsBefore(next: BetaContentBlock, all: OpenBlock[]): boolean {
      const count = (type: string) => all.filter(({ block }) => block.type === type && !isLate(block)).length
      const uses = count('mcp_tool_use')
      const isSettled = uses > 0 && uses === count('mcp_tool_result') && count('tool_use') === 0
      if (!isSettled || next.type.endsWith('tool_use')) return false
      request.remote?.watch({ type: 'answer-ended', opaque: opaque(all, false) })
      return true
    },
    opaque,
  }
}

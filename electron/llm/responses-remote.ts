import type { ResponseInputItem, ResponseOutputItem, Tool } from 'openai/resources/responses/responses'
import { z } from 'zod'
import { isFields } from '../plumbing/json'
import { textOf } from './parts'
import { labelOf, remoteCall } from './remote-servers'
import type { AnsweredCall, ModelRequest, Part, RemoteCall, RemoteServer } from './stream'

type McpCall = ResponseOutputItem.McpCall

const storedItems = z.object({
  asked: z.custom<ResponseOutputItem.McpApprovalRequest>(isFields).optional(),
  ran: z.custom<McpCall>(isFields).optional(),
})

const errorContent = z.array(z.object({ type: z.literal('text'), text: z.string() }))

/** Every call is asked about, allowed ones too, so that each is judged by the rules as they stand then. */
export function mcpTool(server: RemoteServer): Tool.Mcp {
  return {
    type: 'mcp',
    server_label: labelOf(server),
    server_url: server.url,
    authorization: server.token,
    headers: Object.keys(server.headers).length > 0 ? server.headers : undefined,
    allowed_tools: server.tools.map(({ name }) => name),
    require_approval: 'always',
  }
}

/** A list that lacks a tool would keep that tool from the model for good. Without it the provider lists again. */
export function isCurrent(listing: ResponseOutputItem.McpListTools, { remote }: ModelRequest): boolean {
  const listed = new Set(listing.tools.map(({ name }) => name))
  const server = remote?.servers.find((known) => labelOf(known) === listing.server_label)
  return server?.tools.every(({ name }) => listed.has(name)) ?? false
}

/** What a call of the provider's goes back as: the item that opened it, and those that answer that. */
export function remoteItems({ atProvider, opaque, result }: AnsweredCall) {
  const { asked, ran } = (atProvider && storedItems.safeParse(opaque).data) ?? {}
  if (!asked) return ran && { opening: ran, answers: [] }
  const approve = atProvider?.stage !== 'refused'
  const response: ResponseInputItem = {
    type: 'mcp_approval_response',
    approval_request_id: asked.id,
    approve,
    reason: approve ? undefined : textOf(result.content),
  }
  return { opening: asked, answers: ran ? [response, ran] : [response] }
}

export function callIn(
  request: ModelRequest,
  { id, server_label: label, name: tool, arguments: text }: McpCall | ResponseOutputItem.McpApprovalRequest,
  opaque?: object,
): RemoteCall {
  return remoteCall(request, { id, label, tool, arguments: text || '{}', opaque })
}

function contentOf({ output, error }: McpCall): Part[] {
  // Earlier versions of the API gave an error as text.
  const said: unknown = !isFields(error) ? error : 'content' in error ? error.content : error.message
  const shown = said ?? output ?? ''
  const text = typeof shown === 'string' ? shown : JSON.stringify(shown)
  return errorContent.safeParse(shown).data ?? [{ type: 'text', text }]
}

/** Reports a finished call. One that was approved belongs to the answer that asked for it. */
export function reportCall(request: ModelRequest, item: McpCall) {
  const { remote } = request
  if (!item.approval_request_id) remote?.watch({ type: 'call', ...callIn(request, item) })
  if (item.status && item.status !== 'completed' && item.status !== 'failed') return
  remote?.watch({
    type: 'result',
    id: item.approval_request_id ?? item.id,
    result: { content: contentOf(item), isError: Boolean(item.error) || item.status === 'failed' },
    opaque: { ran: item },
  })
}

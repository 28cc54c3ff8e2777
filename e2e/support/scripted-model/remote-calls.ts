import { approvedNow, openUses, remoteId } from './remote-rules'
import type { Api, Body, RemoteResult, Step } from './step'

export type RunRemote = (call: {
  server: string
  name: string
  arguments: Body
}) => RemoteResult | Promise<RemoteResult>

/** Sends one block or item whole, or with its arguments in pieces. */
type Send = (item: Body) => void

interface Player {
  /** What the provider does before the model speaks. */
  begin(): Promise<void>
  call(call: NonNullable<Step['remote']>[number], count: number): Promise<void>
}

function anthropic(send: Send, body: Body, run: RunRemote): Player {
  async function finish({ id, server_name: server, name, input }: Body) {
    const { text, image, isError = false } = await run({ server, name, arguments: input })
    const picture = image && {
      type: 'image',
      source: { type: 'base64', media_type: 'image/png', data: image },
    }
    const content = [{ type: 'text', text }, ...(picture ? [picture] : [])]
    send({ type: 'mcp_tool_result', tool_use_id: id, is_error: isError, content })
  }
  return {
    async begin() {
      for (const use of openUses(body)) await finish(use)
    },
    async call({ server, name, arguments: input = {}, later }, count) {
      const set = body.tools?.find((tool: Body) => tool.mcp_server_name === server)
      if (!set || !(set.configs?.[name]?.enabled ?? set.default_config?.enabled ?? true))
        throw new Error(`${name} of ${server} was not offered.`)
      const id = remoteId('mcptoolu', count, server, name, input)
      const use = { type: 'mcp_tool_use', id, name, server_name: server, input }
      send(use)
      if (!later) await finish(use)
    },
  }
}

function responses(send: Send, body: Body, run: RunRemote): Player {
  const servers: Body[] = (body.tools ?? []).filter((tool: Body) => tool.type === 'mcp')
  async function finish({ id, ...asked }: Body, isApproved: boolean) {
    const { server_label: server, name } = asked
    const { text, isError } = await run({ server, name, arguments: JSON.parse(asked.arguments) })
    const error = { type: 'mcp_tool_execution_error', content: [{ type: 'text', text }] }
    send({
      ...asked,
      type: 'mcp_call',
      id: id.replace('mcpr', 'mcp'),
      approval_request_id: isApproved ? id : null,
      ...(isError
        ? { status: 'failed', output: null, error }
        : { status: 'completed', output: text, error: null }),
    })
  }
  return {
    async begin() {
      for (const { server_label, allowed_tools: names = [] } of servers) {
        if (
          body.input.some(
            (item: Body) => item.type === 'mcp_list_tools' && item.server_label === server_label,
          )
        )
          continue
        const tools = names.map((name: string) => ({ name, input_schema: { type: 'object' } }))
        send({ type: 'mcp_list_tools', id: `mcpl_${server_label}`, server_label, tools })
      }
      for (const asked of approvedNow(body)) await finish(asked, true)
    },
    async call({ server, name, arguments: input = {} }, count) {
      const tool = servers.find(({ server_label }) => server_label === server)
      if (!tool || tool.allowed_tools?.includes(name) === false)
        throw new Error(`${name} of ${server} was not offered.`)
      const text = JSON.stringify(input)
      const id = remoteId('mcpr', count, server, name, text)
      const asked = { type: 'mcp_approval_request', id, server_label: server, name, arguments: text }
      if (tool.require_approval === 'never') await finish(asked, false)
      else send(asked)
    },
  }
}

/** The provider's own calls to MCP servers. They end at `run`: no address is ever contacted. */
export const remotePlayers: Partial<Record<Api, typeof anthropic>> = {
  anthropic,
  'openai-responses': responses,
}

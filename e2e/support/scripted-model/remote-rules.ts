import type { Rule } from './imitations'
import { seal } from './seal'
import type { Body } from './step'

const betas = /mcp-client-(2025-11-20|2026-09-15|2026-11-21)/g
const isPublic = (url: string) => /^https:\/\/(?!localhost|127\.|10\.|192\.168\.|\[)/.test(url)
const isLabel = (label: string) => /^[A-Za-z][\w-]{0,63}$/.test(label)
const ofType = (items: Body[] = [], type: string) => items.filter((item) => item.type === type)
const sorted = (names: string[]) => String(names.toSorted((first, second) => first.localeCompare(second)))

/** The id of a call says what it was, so that one that comes back changed is noticed. */
export const remoteId = (prefix: string, count: number | string, ...facts: unknown[]) =>
  `${prefix}_${count}_${seal(facts)}`

function isUnchanged(id: string, ...facts: unknown[]): boolean {
  const [prefix = '', count = ''] = id.split('_')
  return id === remoteId(prefix, count, ...facts)
}

const blocksOf = ({ messages }: Body): Body[] => messages.flatMap((message: Body) => message.content)

/** The connector's calls that have yet to run. */
export function openUses(body: Body): Body[] {
  const answered = ofType(blocksOf(body), 'mcp_tool_result').map((block) => block.tool_use_id)
  return ofType(blocksOf(body), 'mcp_tool_use').filter(({ id }) => !answered.includes(id))
}

/** The approval requests that this request makes the provider run. */
export function approvedNow({ input }: Body): Body[] {
  return ofType(input, 'mcp_approval_request').filter(
    ({ id }) =>
      input.some((item: Body) => item.approval_request_id === id && item.approve) &&
      !ofType(input, 'mcp_call').some((item) => item.approval_request_id === id),
  )
}

export const connectorRule: Rule = (body, headers) => {
  const servers: Body[] = body.mcp_servers ?? []
  const names = servers.map(({ name }) => name)
  const toolsets = ofType(body.tools, 'mcp_toolset')
  const blocks = blocksOf(body).filter((block) => block.type?.startsWith('mcp_'))
  if (servers.length + toolsets.length + blocks.length === 0) return undefined
  const [beta, ...others] = String(headers['anthropic-beta']).match(betas) ?? []
  if (!beta || others.length > 0) return 'The MCP connector needs exactly one mcp-client beta.'
  if (beta.includes('2025') && toolsets.some((set) => set.tools))
    return 'mcp_toolset.tools needs a later beta.'
  if (!names.every(isLabel) || new Set(names).size < names.length) return 'mcp_server_name_invalid'
  if (!servers.every(({ type, url }) => type === 'url' && isPublic(url))) return 'url must be public https.'
  if (servers.flatMap(Object.keys).some((key) => !/^(type|url|name|authorization_token)$/.test(key)))
    return 'mcp_servers.0: Extra inputs are not permitted'
  if (sorted(names) !== sorted(toolsets.map((set) => set.mcp_server_name)))
    return 'Each MCP server must be referenced by exactly one mcp_toolset.'

  const uses = ofType(blocks, 'mcp_tool_use')
  const results = ofType(blocks, 'mcp_tool_result').map((block) => block.tool_use_id)
  if (
    blocks.some((block) => !block.tool_use_id && !names.includes(block.server_name ?? block.mcp_server_name))
  )
    return 'A block names an MCP server that is not in mcp_servers.'
  if (!uses.every((use) => isUnchanged(use.id, use.server_name, use.name, use.input)))
    return 'An mcp_tool_use block was modified.'
  if (new Set(results).size < results.length || !results.every((id) => uses.some((use) => use.id === id)))
    return 'Each mcp_tool_result needs one mcp_tool_use.'
  const [open] = openUses(body)
  const later = open
    ? body.messages.slice(body.messages.findIndex(({ content }: Body) => content.includes(open)) + 1)
    : []
  return (
    blocksOf({ messages: later }).some(({ type }) => type !== 'tool_result') &&
    'Only tool_result blocks may follow an mcp_tool_use that has no result.'
  )
}

export const remoteToolRule: Rule = ({ tools, input }) => {
  const servers = ofType(tools, 'mcp')
  const labels = servers.map((server) => server.server_label)
  if (!labels.every(isLabel) || new Set(labels).size < labels.length) return "Invalid 'server_label'."
  if (!servers.every((server) => isPublic(server.server_url))) return "Invalid 'server_url'."
  if (
    servers.some(
      ({ authorization, headers = {} }) => authorization && /"authorization"/i.test(JSON.stringify(headers)),
    )
  )
    return "Cannot specify both 'authorization' and an Authorization header."
  if (input.some((item: Body) => item.server_label && !labels.includes(item.server_label)))
    return 'An item names an MCP server that is not in tools.'

  const asked = ofType(input, 'mcp_approval_request')
  const responses = ofType(input, 'mcp_approval_response')
  if (!asked.every((item) => isUnchanged(item.id, item.server_label, item.name, item.arguments)))
    return 'An mcp_approval_request was modified.'
  if (sorted(asked.map(({ id }) => id)) !== sorted(responses.map((item) => item.approval_request_id)))
    return 'Each MCP approval request needs exactly one response.'
  if (responses.some(({ approve, reason }) => approve && reason))
    return "Cannot provide 'reason' when 'approve' is true."
  const approved = responses.filter(({ approve }) => approve).map((item) => item.approval_request_id)
  return (
    ofType(input, 'mcp_call').some(({ approval_request_id: id }) => id && !approved.includes(id)) &&
    'An mcp_call has no approval.'
  )
}

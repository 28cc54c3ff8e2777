import type { HostToolName } from '@shared/text/host-tools'
import { callTool, findTools, inspectTool } from './catalog-tools'
import type { HostTool } from './host-tool'
import { listResources, readResource } from './resource-tools'
import { readResult, searchResult } from './result-tools'

/** The tools that the host answers itself. No name holds `__` or `-`, so none can equal a wire name. */
export const hostTools: Record<HostToolName, HostTool> = {
  find_tools: findTools,
  inspect_tool: inspectTool,
  call_tool: callTool,
  read_result: readResult,
  search_result: searchResult,
  list_resources: listResources,
  read_resource: readResource,
}

export const hostToolNames = Object.keys(hostTools) as HostToolName[]

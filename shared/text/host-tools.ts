import type { Phrases } from './phrase'

/** What a person sees for each tool that the host answers itself, by the name that the model calls. */
export const hostToolText = {
  find_tools: ['Find tools', '查找工具'],
  inspect_tool: ['Look up a tool', '查看工具说明'],
  call_tool: ['Call a tool', '调用工具'],
  read_result: ['Read more of a result', '继续读取结果'],
  search_result: ['Search a result', '在结果中搜索'],
  list_resources: ['List resources', '列出资源'],
  read_resource: ['Read a resource', '读取资源'],
} satisfies Phrases

export type HostToolName = keyof typeof hostToolText

import type { Explanations, Phrase } from './phrase'

const searchInstead: Phrase = [
  'The model searches for the tools it needs. All of them can still be used, with the same approvals.',
  '模型会按需搜索工具。所有工具仍然可用，批准规则不变。',
]

export const contextProblems = {
  'tool-search-size': {
    cause: [
      'Tool search is on: {count} tools would take up too much of the context.',
      '已启用工具搜索：{count} 个工具的定义会占用过多上下文。',
    ],
    fix: searchInstead,
  },
  'tool-search-count': {
    cause: [
      'Tool search is on: {count} tools are more than this provider takes at once.',
      '已启用工具搜索：{count} 个工具超出了该服务商单次请求的上限。',
    ],
    fix: searchInstead,
  },
  'tool-search-refused': {
    cause: [
      'Tool search is on: the provider refused a request with all {count} tools.',
      '已启用工具搜索：服务商拒绝了携带全部 {count} 个工具的请求。',
    ],
    fix: searchInstead,
  },
  'tool-not-found': {
    cause: ['This chat has no such tool or server: {name}.', '此对话中没有这个工具或服务器：{name}。'],
  },
  'result-not-found': {
    cause: ['This chat has no stored result with that id.', '此对话中没有该编号对应的结果。'],
  },
  'nothing-to-compact': { cause: ['There are no older turns to compact.', '没有可压缩的较早对话。'] },
  'summary-empty': { cause: ['The model wrote no summary.', '模型没有生成摘要。'] },
  'summary-excerpt': {
    cause: [
      'The model could not write a summary, so it gets only the start and end of the older turns.',
      '模型未能生成摘要，因此只会收到较早对话的开头和结尾。',
    ],
    fix: ['Choose “Compact now” in the context meter to try again.', '可在上下文用量中点击“立即压缩”重试。'],
  },
  'search-usage': {
    cause: [
      'Give at least one query, and a whole number above zero after --limit.',
      '请至少提供一个查询词，且 --limit 之后须为正整数。',
    ],
  },
} satisfies Explanations

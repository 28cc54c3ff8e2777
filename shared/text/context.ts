import type { Phrases } from './phrase'

export const contextText = {
  meter: ['Context: {amount}', '上下文：{amount}'],
  context: ['Context', '上下文'],
  used: ['{tokens} of {size} tokens', '{tokens} / {size} token'],
  usedOfUnknown: ['{tokens} tokens', '{tokens} token'],
  estimated: ['Estimated from the length of the text.', '根据文本长度估算。'],
  reported: ['As the provider counted at the last answer.', '依据服务商在上一次回答时的统计。'],
  automatic: ['Older turns are compacted at {percent}.', '达到 {percent} 时会自动压缩较早的对话。'],
  sizeUnknown: [
    'This model’s context size is unknown, so older turns are compacted only when it refuses a request.',
    '该模型的上下文长度未知，只有在请求因过长被拒绝时才会自动压缩。',
  ],
  setSize: ['Set the size', '设置长度'],
  toolsListed: [
    'Tool definitions ({count}): about {tokens} tokens.',
    '工具定义（{count} 个）：约 {tokens} token。',
  ],
  toolsSearched: [
    'Tool search is on: the model looks among {count} tools for those it needs.',
    '已启用工具搜索：模型会从 {count} 个工具中按需查找。',
  ],
  toolSearch: ['Tool search', '工具搜索'],
  compactNow: ['Compact now', '立即压缩'],
  compacting: ['Compacting older turns…', '正在压缩较早的对话…'],
  compacted: ['Older turns compacted', '已压缩较早的对话'],
  notCompacted: ['Older turns not compacted', '未能压缩较早的对话'],
  'near-limit': ['The context was nearly full.', '上下文即将用满。'],
  overflow: ['The chat had grown too long for the model.', '对话已超出模型的上下文长度。'],
  asked: ['You asked for this summary.', '这是你手动发起的压缩。'],
  standsIn: [
    'The model now gets this in place of the older turns. They stay in the chat.',
    '此后模型将以这份摘要代替较早的对话，原对话仍完整保留。',
  ],
} satisfies Phrases

import type { Phrases } from './phrase'

export const usageText = {
  input: ['{count} in', '输入 {count}'],
  cached: ['{count} cached', '缓存命中 {count}'],
  output: ['{count} out', '输出 {count}'],
  tokens: ['{count} tokens', '{count} token'],
  speed: ['{count} tokens/s', '{count} token/秒'],
  atLeast: ['at least {cost}', '至少 {cost}'],
  chatUsage: ['Usage of this chat', '此对话的用量'],
  costNote: [
    'Counts the branch on show. The cost is an estimate from the prices on the Models page.',
    '仅统计当前显示的分支。费用按“模型”页中的价格估算。',
  ],
} satisfies Phrases

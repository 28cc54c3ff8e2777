import type { Phrases } from './phrase'

export const providerRunText = {
  option: ['Let the provider call this server', '由服务商调用此服务器'],
  optionHint: [
    'With Anthropic, or OpenAI’s Responses API, the provider connects to it directly. With any other, Parley calls it as usual.',
    '使用 Anthropic 或 OpenAI 的 Responses API 时，由服务商直接连接；其他情况下仍由 Parley 调用。',
  ],
  tokenGoes: [
    'While this is on, the server’s token and headers go to the provider with every request, together with this address:',
    '开启后，每次请求都会把此服务器的令牌、请求头和以下地址发送给服务商：',
  ],
  approvals: [
    'OpenAI’s calls follow your approval rules. Anthropic cannot ask, so it gets only the tools that you always allow.',
    'OpenAI 的调用遵循你的批准规则。Anthropic 无法征求批准，因此只会得到你始终允许的工具。',
  ],
  badge: ['Via provider', '服务商调用'],
  badgeHint: ['The model’s provider runs this call, not Parley', '此调用由模型服务商运行，不经过 Parley'],
} satisfies Phrases

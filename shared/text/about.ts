import type { Phrases } from './phrase'

export const aboutText = {
  title: ['About', '关于'],
  version: ['Parley {version}', 'Parley {version}'],
  copyDiagnostics: ['Copy diagnostics', '复制诊断信息'],
  copied: ['Diagnostics copied.', '诊断信息已复制。'],
  showLog: ['Show log', '显示日志'],
  diagnosticsHint: [
    'Diagnostics are for a bug report: versions, the names and states of servers, and the end of the log. Secrets, chats and your user name are left out.',
    '诊断信息用于反馈问题，包含版本、各服务器的名称与状态以及日志末尾，不含密钥、对话内容和你的用户名。',
  ],
} satisfies Phrases

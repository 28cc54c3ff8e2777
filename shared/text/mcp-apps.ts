import type { Phrases } from './phrase'

export const mcpAppText = {
  title: ['App from {server}', '来自 {server} 的应用'],
  offline: ['No network', '不联网'],
  reaches: ['Can reach {domains}', '可访问 {domains}'],
  refused: ['Not allowed to reach {domains}', '不允许访问 {domains}'],
  fill: ['Full size', '全窗口显示'],
  shrink: ['Back to the chat', '返回对话'],
  reload: ['Reload the app', '重新加载应用'],
  close: ['Close the app', '关闭应用'],
  open: ['Open the app', '打开应用'],
  tool: ['The app wants to run a tool', '应用想运行工具'],
  link: ['The app wants to open a link', '应用想打开链接'],
  message: ['The app wants to say this in your name', '应用想以你的名义发送以下内容'],
  withContext: ['With this attached for the model', '并附上以下内容给模型'],
  openLink: ['Open link', '打开链接'],
  send: ['Send to the chat', '发送到对话'],
  more: ['{count} more waiting', '另有 {count} 项在等待'],
  context: ['For the model, attached to what you send next', '给模型的内容，将随你的下一条消息发送'],
} satisfies Phrases

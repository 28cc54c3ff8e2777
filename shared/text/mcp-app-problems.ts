import type { Explanations } from './phrase'

export const mcpAppProblems = {
  'app-page-invalid': {
    cause: ['The server sent no app page at {uri}.', '服务器没有在 {uri} 提供应用页面。'],
    fix: [
      'The tool’s result is still in its card. Tell the server’s author.',
      '工具的结果仍可在卡片中查看。请告知服务器的作者。',
    ],
  },
  'app-too-large': {
    cause: [
      'The app sent more than the {limit} characters allowed.',
      '应用发送的内容超过了 {limit} 个字符的上限。',
    ],
  },
  'app-server-off': {
    cause: ['The app cannot reach {server}, which is off.', '{server} 已关闭，应用无法访问它。'],
    fix: ['Switch it on in Servers, and for this chat.', '请在“服务器”页面启用它，并在此对话中开启。'],
  },
  'app-server-changed': {
    cause: [
      'The app cannot reach {server}, whose setup has changed since it gave this app.',
      '{server} 提供此应用后，其配置已被更改，应用无法再访问它。',
    ],
    fix: ['Have the model call the tool again.', '请让模型重新调用该工具。'],
  },
  'app-too-fast': {
    cause: [
      'The app is making too many requests, so some were refused.',
      '应用的请求过多，部分请求未被受理。',
    ],
  },
  'app-flooded': {
    cause: [
      'The app was stopped because it sent too much, too fast.',
      '应用发送的消息过多、过快，已被停止。',
    ],
  },
  'app-left': {
    cause: [
      'The app was stopped because it tried to go to another page.',
      '应用试图跳转到其他页面，已被停止。',
    ],
  },
  'app-text-only': {
    cause: ['An app can put only text into the chat.', '应用只能向对话发送文本。'],
  },
  'app-denied': {
    cause: ['The user denied this request.', '用户拒绝了此请求。'],
  },
} satisfies Explanations

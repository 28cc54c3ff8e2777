import type { KeyedCommand } from '../commands'
import type { Phrase, Phrases } from './phrase'

export const commandText = {
  newChat: ['New chat', '新对话'],
  palette: ['Search and commands', '搜索与命令'],
  findInChat: ['Find in this chat', '在此对话中查找'],
  searchChats: ['Search all chats', '搜索所有对话'],
  focusComposer: ['Write a message', '输入消息'],
  showWaiting: ['Go to what is waiting', '前往待确认的请求'],
  stopAnswer: ['Stop answering', '停止回答'],
  nextChat: ['Next chat', '下一个对话'],
  previousChat: ['Previous chat', '上一个对话'],
  settings: ['Settings', '设置'],
} satisfies Record<KeyedCommand, Phrase>

export const paletteText = {
  everywherePlaceholder: ['Search chats, or type a command', '搜索对话，或输入命令'],
  chatPlaceholder: ['Find in this chat, on every branch', '在此对话的所有分支中查找'],
  thisChat: ['Only this chat', '仅此对话'],
  results: ['Results', '结果'],
  commands: ['Commands', '命令'],
  chats: ['Chats', '对话'],
  messages: ['Messages', '消息'],
  newest: [
    'The newest {count} messages. Add a word to narrow them.',
    '仅显示最新的 {count} 条消息，可添加关键词缩小范围。',
  ],
  nothing: ['Nothing matches. Try fewer words.', '没有匹配的内容，请减少关键词。'],
  hint: ['Type words to find. Put a phrase in quotation marks.', '输入要查找的词。查找整句请加引号。'],
  user: ['You', '你'],
  assistant: ['Answer', '回答'],
  lightTheme: ['Use the light theme', '使用浅色主题'],
  darkTheme: ['Use the dark theme', '使用深色主题'],
  systemTheme: ['Follow the system’s theme', '主题跟随系统'],
} satisfies Phrases

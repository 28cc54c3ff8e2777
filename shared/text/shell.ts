import type { Phrases } from './phrase'

export const shellText = {
  newChat: ['New chat', '新对话'],
  search: ['Search and commands', '搜索与命令'],
  answered: ['Answer finished. {text}', '回答完毕。{text}'],
  answeredElsewhere: ['Answer finished in “{title}”.', '“{title}”已回答完毕。'],
  pages: ['Pages', '页面'],
  assistants: ['Assistants', '助手'],
  servers: ['Servers', '服务器'],
  models: ['Models', '模型'],
  permissions: ['Permissions', '权限'],
  audit: ['Audit', '审计记录'],
  settings: ['Settings', '设置'],
  needsAttention: ['Needs attention', '需要处理'],
  reloaded: [
    'The window crashed and was loaded again. Answers and tool calls carried on.',
    '窗口崩溃后已重新加载，回答和工具调用未受影响。',
  ],
  noKeychain: ['No keychain on this system', '此系统没有钥匙串'],
  noKeychainChoice: [
    'Parley cannot encrypt secrets here. If your keychain is only locked, unlock it and restart Parley. Otherwise Parley can remember them until you quit, or save them unencrypted in a file that only your account can read.',
    'Parley 在这里无法加密密钥。如果钥匙串只是被锁定，请解锁后重启 Parley。否则，密钥可以只保留到退出为止，也可以不加密地保存到只有你的账户能读取的文件中。',
  ],
  keepUntilQuit: ['Keep until quit', '保留到退出'],
  keepInFile: ['Save unencrypted', '不加密保存'],
} satisfies Phrases

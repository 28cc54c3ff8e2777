import type { Phrases } from './phrase'

export const recoveryText = {
  cannotStart: ['Parley cannot start', 'Parley 无法启动'],
  tryAgain: ['Try again', '重试'],
  quit: ['Quit', '退出'],
  repairing: ['Repairing the database', '正在修复数据库'],
  repairingHint: [
    'It is damaged. Parley is keeping the file aside and rescuing what can be read.',
    '数据库已损坏。Parley 正在另存原文件，并找回仍可读取的内容。',
  ],

  unsaved: [
    'The latest part of a chat is not saved yet. Parley keeps trying for as long as it is open.',
    '对话的最新内容尚未保存。只要不退出，Parley 就会不断重试。',
  ],
  restartToRepair: ['Restart and repair', '重启并修复'],

  repaired: ['The database was damaged, and some chats may be missing.', '数据库曾损坏，部分对话可能缺失。'],
  rescued: [
    'Chats rescued: {chats}. Messages rescued: {messages}. Tools will ask for permission again. The damaged file is kept as {name}.',
    '已找回 {chats} 个对话、{messages} 条消息，工具需要重新授权。损坏的文件已另存为 {name}。',
  ],
  restoreHint: [
    'Restoring adds what is missing and removes nothing.',
    '恢复只会补回缺失的内容，不会删除任何东西。',
  ],
  restoreHintPaused: [
    'Restoring adds what is missing and removes nothing. Scheduled backups wait until you dismiss this.',
    '恢复只会补回缺失的内容，不会删除任何东西。关闭此提示之前，定时备份会暂停。',
  ],
  fromNewest: ['Restore the newest backup…', '从最新备份恢复…'],
  fromCopy: ['Restore the copy from before the upgrade…', '从升级前的副本恢复…'],
  fromFile: ['Restore from a file…', '从文件恢复…'],
  showKept: ['Show the damaged file', '显示损坏的文件'],
  dismiss: ['Dismiss', '知道了'],

  keepsCrashing: ['The window keeps crashing', '窗口反复崩溃'],
  keepsCrashingDetail: [
    'The computer may be short of memory, or the open chat may be the cause. Your chats are saved.',
    '可能是电脑内存不足，也可能是当前对话导致的。你的对话都已保存。',
  ],
  openNewChat: ['Open a new chat', '新建对话'],
} satisfies Phrases

import type { Phrases } from './phrase'

export const approvalText = {
  waiting: ['{count} waiting for you', '{count} 项等你确认'],
  allowOnce: ['Allow once', '允许一次'],
  allowChat: ['Allow for this chat', '在此对话中允许'],
  allowAlways: ['Always allow', '始终允许'],
  deny: ['Deny', '拒绝'],
  allowAll: ['Allow all', '全部允许'],
  denyAll: ['Refuse all', '全部拒绝'],
  batch: ['{count} calls are waiting', '{count} 个调用等待批准'],
  arguments: ['Arguments', '参数'],
  editArguments: ['Edit arguments', '修改参数'],
  discardEdits: ['Discard edits', '放弃修改'],
  addReason: ['Add a reason', '填写理由'],
  reason: ['Reason', '理由'],
  reasonHint: ['If you deny the call, the model is told this', '拒绝时会把这段话告诉模型'],
  noArguments: ['No arguments.', '没有参数。'],
  hiddenCharacters: [
    'The arguments hold invisible characters, marked above.',
    '参数中含有不可见字符，已在上方标出。',
  ],
  whyNoRule: [
    'Asking because no rule of yours allows this tool.',
    '还没有规则允许此工具运行，因此需要确认。',
  ],
  whyChanged: [
    'Asking again because this changed after you allowed it.',
    '你允许之后以下内容发生了变化，因此需要重新确认。',
  ],
  launch: ['The server’s launch settings', '服务器的启动设置'],
  definition: ['The tool’s definition', '工具的定义'],
  secretChanged: ['Only a secret value changed.', '只有密钥的值发生了变化。'],
  claims: [
    'The server claims this. It is not checked, and allows nothing.',
    '这是服务器的自述，未经验证，也不代表任何授权。',
  ],
  readOnly: ['Read-only', '只读'],
  destructive: ['Destructive', '破坏性'],
  idempotent: ['Repeatable', '可重复'],
  openWorld: ['Reaches outside', '访问外部'],
} satisfies Phrases

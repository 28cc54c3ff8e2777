import type { Phrases } from './phrase'

export const attachmentText = {
  pick: ['Attach files', '添加附件'],
  drop: ['Drop to attach', '松开即可添加附件'],
  kinds: [
    'Images, text, code, CSV, PDF, Word, Excel and PowerPoint, up to {megabytes} MB each',
    '支持图片、文本、代码、CSV、PDF、Word、Excel 和 PowerPoint，每个不超过 {megabytes} MB',
  ],
  reading: ['Reading {name}', '正在读取 {name}'],
  modelSettings: ['Model settings', '模型设置'],
} satisfies Phrases

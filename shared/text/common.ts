import type { Phrases } from './phrase'

export const commonText = {
  close: ['Close', '关闭'],
  cancel: ['Cancel', '取消'],
  save: ['Save', '保存'],
  keptSecret: ['Saved. Type to replace it.', '已保存，输入新值即可替换。'],
  copy: ['Copy', '复制'],
  copied: ['Copied', '已复制'],
  retry: ['Retry', '重试'],
  cannotDraw: ['This part could not be shown.', '这部分内容无法显示。'],
} satisfies Phrases

import type { Phrases } from './phrase'

export const markdownText = {
  diagram: ['Diagram', '图表'],
  showSource: ['Show source', '查看源码'],
  showDiagram: ['Show diagram', '查看图表'],
  diagramFailed: ['This diagram could not be drawn.', '无法绘制此图表。'],
} satisfies Phrases

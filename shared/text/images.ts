import type { Phrases } from './phrase'

export const imageText = {
  image: ['Image', '图片'],
  load: ['Load image from {host}', '从 {host} 加载图片'],
  moved: ['Moved. Load image from {host}', '图片已转移，从 {host} 加载'],
  broken: ['This image could not be shown.', '无法显示此图片。'],
  enlarge: ['Enlarge', '查看大图'],
  zoomIn: ['Zoom in', '放大'],
  zoomOut: ['Zoom out', '缩小'],
  fit: ['Fit to window', '适应窗口'],
  copy: ['Copy image', '复制图片'],
  save: ['Save image', '保存图片'],
} satisfies Phrases

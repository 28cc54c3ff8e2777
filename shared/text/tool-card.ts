import type { Phrases } from './phrase'

export const toolCardText = {
  unknownTool: ['Unknown tool', '未知工具'],
  pending: ['Preparing', '准备中'],
  asking: ['Needs approval', '等待批准'],
  running: ['Running', '运行中'],
  done: ['Done', '完成'],
  error: ['Error', '出错'],
  denied: ['Denied', '已拒绝'],
  stopped: ['Stopped', '已停止'],
  failed: ['Failed', '失败'],
  unknown: ['Outcome unknown', '结果未知'],
  unknownHint: [
    'Parley closed while this call ran. It will not be run again.',
    '此调用运行期间 Parley 已关闭，不会再次运行。',
  ],
  stoppedHint: [
    'It had already started, and may have had some effect.',
    '调用已经开始，可能已产生部分影响。',
  ],
  edited: ['Edited', '已修改'],
  arguments: ['Arguments', '参数'],
  proposed: ['As the model wrote them', '模型原本给出的参数'],
  result: ['Result', '结果'],
  yourReason: ['Your reason: {reason}', '你的理由：{reason}'],
  noOutput: ['The tool returned nothing.', '工具没有返回内容。'],
  structured: ['Structured content', '结构化内容'],
  inspect: ['Inspect', '查看调用详情'],
  progress: ['Progress', '进度'],
} satisfies Phrases

import type { Explanations } from './phrase'

export const protocolProblems = {
  'form-pattern': {
    cause: ['“{field}” must match the pattern {pattern}', '“{field}”必须符合格式 {pattern}'],
  },
  'task-failed': {
    cause: ['The server’s task failed.', '服务器上的任务失败了。'],
    fix: ['The server’s log may say why.', '可以在服务器日志中查找原因。'],
  },
  'task-cancelled': {
    cause: ['The task was cancelled on the server.', '任务已在服务器上被取消。'],
  },
  'task-lost': {
    cause: [
      'The server lost the session while its task ran, so the outcome is unknown.',
      '任务运行期间服务器的会话已失效，结果未知。',
    ],
    fix: [
      'Check whether the work was done before you run it again.',
      '再次运行前，请先确认任务是否已经完成。',
    ],
  },
  'catalog-slow': {
    cause: ['The server did not answer within {seconds} seconds.', '服务器在 {seconds} 秒内没有响应。'],
    fix: ['Try again, or restart the server.', '请重试，或重启该服务器。'],
  },
  'catalog-stopped': {
    cause: ['The request was stopped.', '请求已停止。'],
  },
  'resource-empty': {
    cause: ['The server returned nothing for this resource.', '服务器没有返回这个资源的任何内容。'],
  },
  'resources-not-offered': {
    cause: [
      'Name one of the servers that offer resources: {servers}.',
      '请指定一个提供资源的服务器：{servers}。',
    ],
  },
  'template-invalid': {
    cause: ['This template could not be filled in.', '无法填充这个模板。'],
  },
  'root-not-folder': {
    cause: ['{path} is not a folder.', '{path} 不是文件夹。'],
    fix: ['Choose a folder that exists.', '请选择一个已存在的文件夹。'],
  },
} satisfies Explanations

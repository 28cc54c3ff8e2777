import type { Phrases } from './phrase'

export const aboutText = {
  title: ['About', '关于'],
  noFeed: [
    'This build was made without an address for releases, so it cannot check for updates.',
    '此版本构建时未指定发布地址，因此无法检查更新。',
  ],
  checkDaily: ['Check for updates daily', '每天检查更新'],
  checkHint: ['Parley asks {host}, and installs nothing.', 'Parley 只向 {host} 查询，不会自动安装。'],
  checkNow: ['Check now', '立即检查'],
  latest: ['This is the latest version.', '已是最新版本。'],
  newer: ['Parley {version} is available.', 'Parley {version} 已发布。'],
  openRelease: ['Open its page', '打开发布页'],
  notices: ['Third-party notices', '第三方许可声明'],
  copyDiagnostics: ['Copy diagnostics', '复制诊断信息'],
  copied: ['Diagnostics copied.', '诊断信息已复制。'],
  showLog: ['Show log', '显示日志'],
  diagnosticsHint: [
    'Diagnostics are for a bug report: versions, the names and states of servers, and the end of the log. Secrets, chats and your user name are left out.',
    '诊断信息用于反馈问题，包含版本、各服务器的名称与状态以及日志末尾，不含密钥、对话内容和你的用户名。',
  ],
} satisfies Phrases

import type { Phrases } from './phrase'

export const serverOptionsText = {
  roots: ['Folders (roots)', '文件夹（Roots）'],
  rootsHint: [
    'The server is told to work in these. File servers often use them in place of the folders in their arguments. This is not a sandbox. Adding the first folder or removing the last restarts the server.',
    '告知服务器在这些文件夹中工作。文件类服务器通常会用它们取代启动参数里的文件夹。这并不是沙箱。添加第一个或移除最后一个文件夹时，服务器会重启。',
  ],
  addFolder: ['Add a folder', '添加文件夹'],
  removeFolder: ['Remove {path}', '移除 {path}'],
  startOnUse: ['Start on first use', '首次使用时再启动'],
  startOnUseHint: [
    'Until then, the model is offered the tools that the server last had.',
    '在此之前，模型看到的是该服务器上一次提供的工具。',
  ],
  idle: ['Stop when idle', '空闲时停止'],
  idleHint: [
    'It starts again when it is needed, without what it held in memory.',
    '需要时会再次启动，但内存中的状态不会保留。',
  ],
  never: ['Never', '从不'],
  afterMinutes: ['After {count} min', '{count} 分钟后'],
  logLevel: ['Log level', '日志级别'],
  logLevelHint: ['The least severe entries that the server should send.', '服务器应发送的最低日志级别。'],
  byDefault: ['Default', '默认'],
  otherSetup: [
    'Options were saved under this name for a different command or address, so they are not in force.',
    '这个名称下保存的选项是为另一条命令或地址设置的，因此目前没有生效。',
  ],
  adopt: ['Use them for this server', '用于当前服务器'],
  instructions: ['Instructions for the model', '给模型的使用说明'],
} satisfies Phrases

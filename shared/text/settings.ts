import type { Phrases } from './phrase'

export const settingsText = {
  title: ['Settings', '设置'],
  appearance: ['Appearance', '外观'],
  language: ['Language', '语言'],
  theme: ['Theme', '主题'],
  system: ['System', '跟随系统'],
  light: ['Light', '浅色'],
  dark: ['Dark', '深色'],
  tray: ['Show in the tray', '在系统托盘中显示'],
  trayHint: [
    'Parley then keeps running when its window is closed.',
    '开启后，关闭窗口时 Parley 会继续运行。',
  ],
  chat: ['Chat', '对话'],
  maxSteps: ['Step limit', '步数上限'],
  maxStepsHint: [
    'The model pauses after this many rounds of tool calls, until you press Continue.',
    '模型连续调用工具达到这么多轮后会暂停，等你点击“继续”。',
  ],
  maxStepsFault: ['Enter a whole number from 1 to 1000.', '请输入 1 到 1000 之间的整数。'],
  network: ['Network', '网络'],
  networkHint: [
    'Local servers get these settings when they next start. Addresses on this computer never use a proxy.',
    '本地服务器下次启动时生效。本机地址始终不走代理。',
  ],
  proxy: ['Proxy', '代理'],
  none: ['No proxy', '不使用代理'],
  custom: ['Custom', '自定义'],
  proxyUrl: ['Proxy address', '代理地址'],
  proxyFault: [
    'Enter an http, https or socks5 address, such as http://127.0.0.1:7890.',
    '请输入 http、https 或 socks5 地址，例如 http://127.0.0.1:7890。',
  ],
  npmMirror: ['npm mirror', 'npm 镜像'],
  npmMirrorHint: ['For servers started with npx.', '用于通过 npx 启动的服务器。'],
  pypiMirror: ['PyPI mirror', 'PyPI 镜像'],
  pypiMirrorHint: ['For servers started with uv or uvx.', '用于通过 uv 或 uvx 启动的服务器。'],
  mirrorUnset: ['Your usual registry', '使用默认源'],
  mirrorFault: [
    'Enter a full address that starts with https:// or http://.',
    '请输入以 https:// 或 http:// 开头的完整地址。',
  ],
  data: ['Data', '数据'],
  dataHint: [
    'Chats, settings.json and mcp.json are in this folder.',
    '对话、settings.json 和 mcp.json 都在这个文件夹中。',
  ],
} satisfies Phrases

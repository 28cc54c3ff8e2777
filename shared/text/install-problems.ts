import type { Explanations, Phrase } from './phrase'

const tellAuthor: Phrase = [
  'Nothing was installed. Ask its author for a corrected bundle.',
  '未安装任何内容。请向作者索取修正后的安装包。',
]
const trustFirst: Phrase = [
  'It will run with your rights on this computer. Install it only if you trust where it came from.',
  '它将以你的权限在本机运行，请只安装来源可信的服务器。',
]
const addByHand: Phrase = ['Add it by hand, following its own instructions.', '请按照它的说明文档手动添加。']

export const installProblems = {
  'bundle-damaged': {
    cause: ['This file is not a bundle, or it is damaged.', '此文件不是安装包，或已损坏。'],
    fix: ['Download the .mcpb or .dxt file again.', '请重新下载 .mcpb 或 .dxt 文件。'],
  },
  'bundle-no-manifest': {
    cause: [
      'The archive has no manifest.json of up to 1 MB at its top level.',
      '压缩包根目录下没有 manifest.json，或该文件超过 1 MB。',
    ],
    fix: tellAuthor,
  },
  'bundle-manifest-invalid': {
    cause: ['The bundle’s manifest.json is not valid.', '安装包的 manifest.json 无效。'],
    fix: tellAuthor,
  },
  'bundle-path-escapes': {
    cause: [
      'The bundle would write outside its own folder: {name}',
      '安装包会向自身文件夹之外写入文件：{name}',
    ],
    fix: tellAuthor,
  },
  'bundle-link': {
    cause: ['The bundle holds a link or a special file: {name}', '安装包含有链接或特殊文件：{name}'],
    fix: tellAuthor,
  },
  'bundle-name-unusable': {
    cause: [
      'The bundle holds a file name that Windows cannot use: {name}',
      '安装包含有 Windows 无法使用的文件名：{name}',
    ],
    fix: tellAuthor,
  },
  'bundle-name-twice': {
    cause: ['Two files in the bundle would have the same name: {name}', '安装包中有两个文件重名：{name}'],
    fix: tellAuthor,
  },
  'bundle-too-large': {
    cause: [
      'The bundle is too large. The limits are {megabytes} MB packed, {unpackedMegabytes} MB unpacked and {files} files.',
      '安装包过大。上限为压缩后 {megabytes} MB、解压后 {unpackedMegabytes} MB、{files} 个文件。',
    ],
  },
  'bundle-other-system': {
    cause: ['This bundle runs only on {systems}.', '此安装包只能在 {systems} 上运行。'],
    fix: ['Look for one made for this system.', '请查找适用于本系统的版本。'],
  },
  'bundle-other-node': {
    cause: [
      'It asks for Node {wanted}, and Parley has {version}, so it may not work.',
      '它要求 Node {wanted}，而 Parley 内置的是 {version}，可能无法正常运行。',
    ],
  },
  'bundle-needs-python': {
    cause: [
      'It needs Python {wanted}, which does not come with Parley.',
      '它需要 Python {wanted}，Parley 未内置 Python。',
    ],
  },
  'bundle-unsigned': { cause: ['This bundle is unsigned.', '此安装包没有签名。'], fix: trustFirst },
  'bundle-unverified': {
    cause: [
      'This bundle is unverified: it has a signature, which Parley does not check.',
      '此安装包未经验证：它带有签名，但 Parley 不会校验签名。',
    ],
    fix: trustFirst,
  },
  'install-answer-needed': { cause: ['This is required.', '此项必填。'] },
  'install-not-a-choice': { cause: ['Choose one of the listed values.', '请从列出的值中选择。'] },
  'install-not-a-number': { cause: ['Enter a number.', '请输入数字。'] },
  'install-too-small': { cause: ['The least is {min}.', '不能小于 {min}。'] },
  'install-too-large': { cause: ['The most is {max}.', '不能大于 {max}。'] },
  'install-variable': {
    cause: [
      '{variable} would be replaced at launch by something that this preview cannot show.',
      '{variable} 会在启动时被替换为此预览无法显示的内容。',
    ],
    fix: [
      'If it is in an answer, type the value itself. Otherwise add the server by hand.',
      '如果它来自你填写的内容，请直接填入实际的值；否则请手动添加此服务器。',
    ],
  },
  'install-bad-name': {
    cause: ['“{name}” cannot be the name of an environment variable.', '“{name}”不能用作环境变量名。'],
    fix: addByHand,
  },
  'install-bad-address': {
    cause: ['“{address}” is not a web address.', '“{address}”不是网址。'],
    fix: ['An address starts with https:// or http://.', '网址应以 https:// 或 http:// 开头。'],
  },
  'install-edits-replaced': {
    cause: [
      'You changed this server’s command by hand. The command shown here takes its place.',
      '你曾手动修改此服务器的命令，它将被这里显示的命令取代。',
    ],
  },
  'install-address-changed': {
    cause: ['The address changes to {host}.', '地址将变为 {host}。'],
    fix: ['Your answers, secrets included, will be sent there.', '你填写的内容（包括密钥）将发送到该地址。'],
  },
  'install-too-many-fields': {
    cause: ['It asks for more than {most} settings.', '它要求填写的设置项超过 {most} 个。'],
    fix: addByHand,
  },
  'install-expired': {
    cause: ['This installation is no longer open.', '此次安装已失效。'],
    fix: ['Close the dialog and start again.', '请关闭对话框后重新开始。'],
  },
  'install-update-failed': {
    cause: [
      'That version did not start, so version {version} is back in use.',
      '该版本未能启动，已恢复使用 {version} 版。',
    ],
    fix: [
      'Check the answers and try again, or stay on this version.',
      '请检查填写的内容后重试，或继续使用当前版本。',
    ],
  },
  'registry-unreachable': {
    cause: ['{host} cannot be reached. You may be offline.', '无法连接 {host}，你可能处于离线状态。'],
    fix: [
      'Check your connection and the proxy in Settings. Installed servers are not affected.',
      '请检查网络连接和“设置”中的代理。已安装的服务器不受影响。',
    ],
  },
  'registry-refused': {
    cause: ['{host} answered with HTTP {status}.', '{host} 返回了 HTTP {status}。'],
    fix: ['Check the registry’s address, or try again later.', '请检查注册中心地址，或稍后重试。'],
  },
  'registry-search-short': {
    cause: [
      'This registry needs at least three characters to search.',
      '此注册中心要求至少输入三个字符才能搜索。',
    ],
    fix: ['Type more of the server’s name.', '请输入更完整的服务器名称。'],
  },
  'registry-unreadable': {
    cause: [
      '{address} did not answer as an MCP registry does.',
      '{address} 的响应不符合 MCP 注册中心的格式。',
    ],
    fix: ['Check the registry’s address.', '请检查注册中心地址。'],
  },
  'registry-insecure': {
    cause: [
      'The registry points to {address}, which does not use HTTPS.',
      '注册中心指向的 {address} 未使用 HTTPS。',
    ],
    fix: addByHand,
  },
  'registry-unsupported': {
    cause: [
      'Parley cannot set up a server of the kind “{kind}”.',
      'Parley 无法自动配置“{kind}”类型的服务器。',
    ],
    fix: addByHand,
  },
  'registry-not-pinned': {
    cause: ['“{name}” is not a package name with an exact version.', '“{name}”不是带有确切版本号的包名。'],
    fix: addByHand,
  },
  'registry-way-gone': {
    cause: ['This version is no longer offered in the same form.', '此版本不再以相同的方式提供。'],
    fix: ['Search the registry and install it anew.', '请在注册中心中搜索并重新安装。'],
  },
  'registry-hash-missing': {
    cause: [
      'The listing gives no SHA-256 for its bundle, so it was not downloaded.',
      '该条目未提供安装包的 SHA-256，因此没有下载。',
    ],
    fix: tellAuthor,
  },
  'registry-hash-differs': {
    cause: [
      'The download does not match the SHA-256 in the registry.',
      '下载的文件与注册中心中的 SHA-256 不一致。',
    ],
    fix: [
      'Nothing was installed. Try again, and tell its author if this goes on.',
      '未安装任何内容。请重试；如果仍然如此，请告知作者。',
    ],
  },
  'registry-hash-matches': {
    cause: ['The download matches the SHA-256 in the registry.', '下载的文件与注册中心中的 SHA-256 一致。'],
  },
  'registry-hash-unchecked': {
    cause: [
      'The listing’s SHA-256 is not checked, since {command} does the downloading.',
      '下载由 {command} 完成，因此不会校验条目中的 SHA-256。',
    ],
  },
  'registry-unreviewed': {
    cause: [
      '{command} will download this code. Being listed does not mean that it was reviewed.',
      '{command} 将下载这些代码。被注册中心收录并不代表经过审核。',
    ],
    fix: trustFirst,
  },
  'registry-remote': {
    cause: ['This server runs on someone else’s computer.', '此服务器运行在他人的计算机上。'],
    fix: [
      'It receives your answers here, and whatever is sent to its tools.',
      '它会收到你在此填写的内容，以及发送给其工具的所有数据。',
    ],
  },
} satisfies Explanations

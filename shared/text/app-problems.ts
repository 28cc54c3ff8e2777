import type { Explanations } from './phrase'

export const appProblems = {
  unexpected: { cause: ['Something unexpected went wrong.', '发生了意外错误。'] },
  'input-invalid': { cause: ['That value cannot be used.', '这个值无法使用。'] },
  'link-refused': { cause: ['Only web and mail links can be opened.', '只能打开网页和邮件链接。'] },
  'image-unreachable': { cause: ['The image could not be fetched from {host}.', '无法从 {host} 获取图片。'] },
  'image-slow': {
    cause: [
      '{host} did not send the image within {seconds} seconds.',
      '{host} 未在 {seconds} 秒内传完图片。',
    ],
  },
  'image-too-large': {
    cause: ['The image is larger than {megabytes} MB.', '图片超过 {megabytes} MB。'],
    fix: ['Open it in your browser.', '请在浏览器中打开。'],
  },
  'image-type': { cause: ['This is not an image that Parley can show.', '这不是 Parley 能显示的图片。'] },
  'update-unreachable': {
    cause: ['{host} could not be reached to check for updates.', '无法连接 {host}，未能检查更新。'],
    fix: ['Check the network and the proxy.', '请检查网络和代理。'],
  },
  'update-refused': {
    cause: ['{host} refused the check for updates ({status}).', '{host} 拒绝了检查更新的请求（{status}）。'],
    fix: ['Try again in an hour.', '请一小时后重试。'],
  },
  'update-unpublished': {
    cause: ['{host} lists no release of Parley.', '{host} 上没有 Parley 的发布版本。'],
  },
  'update-unreadable': {
    cause: ['The answer from {host} does not describe a release.', '{host} 返回的内容不是版本信息。'],
  },
  'settings-syntax': {
    cause: [
      'settings.json cannot be read: there is a mistake on line {line}.',
      '无法读取 settings.json：第 {line} 行有错误。',
    ],
    fix: ['Correct {path}. Parley has not changed it.', '请修正 {path}。Parley 没有改动这个文件。'],
  },
  'settings-invalid': {
    cause: ['settings.json has a value that cannot be used.', 'settings.json 中有无法使用的值。'],
    fix: ['Correct {path}. Parley has not changed it.', '请修正 {path}。Parley 没有改动这个文件。'],
  },
  'no-keychain': {
    cause: ['This system has no keychain to keep secrets in.', '此系统没有可保存密钥的钥匙串。'],
  },
  'keychain-locked': {
    cause: [
      'A saved secret could not be read from the system keychain.',
      '无法从系统钥匙串读取已保存的密钥。',
    ],
    fix: [
      'Unlock the keychain and restart Parley, or enter the secret again.',
      '请解锁钥匙串后重启 Parley，或重新输入密钥。',
    ],
  },
  'secrets-unreadable': {
    cause: ['{path} cannot be read.', '无法读取 {path}。'],
    fix: [
      'Restore it from a backup, or remove it and enter your keys again.',
      '请从备份恢复，或删除它后重新输入密钥。',
    ],
  },
  'no-model': {
    cause: ['No model is set up yet.', '还没有设置模型。'],
    fix: ['Add a provider under Models.', '请在“模型”中添加服务商。'],
  },
  'provider-gone': {
    cause: ['There is no provider named “{provider}”.', '没有名为“{provider}”的服务商。'],
    fix: [
      'Pick another model, or add the provider under Models.',
      '请选择其他模型，或在“模型”中添加该服务商。',
    ],
  },
  'chat-gone': { cause: ['That chat no longer exists.', '该对话已不存在。'] },
  'message-gone': { cause: ['That message is not on the branch on show.', '该消息不在当前分支上。'] },
  'assistant-gone': { cause: ['That assistant no longer exists.', '该助手已不存在。'] },
  'title-empty': {
    cause: ['The model gave no title.', '模型没有给出标题。'],
    fix: ['Try again, or write one.', '请重试，或自己写一个。'],
  },
  'chat-busy': {
    cause: ['This chat is still answering.', '此对话仍在回答中。'],
    fix: ['Wait, or press Stop.', '请等待，或点击“停止”。'],
  },
  'app-closed': {
    cause: ['Parley closed before this answer was finished.', '这条回答尚未完成时 Parley 已关闭。'],
  },
  'servers-not-ready': {
    cause: [
      'Sent without the tools of {servers}, still starting.',
      '{servers} 仍在启动，本次发送未带上其工具。',
    ],
  },
  'server-gone': { cause: ['There is no server named “{server}”.', '没有名为“{server}”的服务器。'] },
  'tool-gone': {
    cause: ['{server} does not offer the tool “{tool}” now.', '{server} 目前没有提供工具“{tool}”。'],
  },
  'tool-unknown': {
    cause: ['The model called a tool that it was not offered.', '模型调用了一个未提供给它的工具。'],
  },
  'arguments-not-json': { cause: ['The arguments are not a JSON object.', '参数不是 JSON 对象。'] },
  'arguments-cut-off': {
    cause: [
      'The arguments were cut off by the output limit, so the call did not run.',
      '参数因输出长度限制被截断，调用未执行。',
    ],
  },
  'arguments-invalid': {
    cause: ["The arguments do not fit the tool's schema.", '参数不符合该工具的 schema。'],
  },
  'arguments-unchecked': {
    cause: [
      "The tool's schema cannot be used, so the arguments are not checked.",
      '该工具的 schema 无法使用，参数未经校验。',
    ],
  },
  'request-gone': {
    cause: ['That request is no longer waiting for this answer.', '该请求已不再等待这个回应。'],
  },
  'form-invalid': {
    cause: ['The answers do not fit what the server asked for.', '填写的内容不符合服务器的要求。'],
  },
  'max-tokens-raised': {
    cause: ['The server accepts at most {limit} tokens.', '服务器最多接受 {limit} 个 token。'],
  },
} satisfies Explanations

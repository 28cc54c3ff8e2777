import type { Explanations, Phrase } from './phrase'

const runHere: Phrase = [
  'Switch off “Let the provider call this server” in the server’s Options, and Parley calls it itself.',
  '在该服务器的“选项”中关闭“由服务商调用此服务器”，即可改由 Parley 调用。',
]

export const modelProblems = {
  'provider-run-failed': {
    cause: [
      'The provider could not use an MCP server that it was given.',
      '服务商无法使用交给它的 MCP 服务器。',
    ],
    fix: runHere,
  },
  'provider-run-unavailable': {
    cause: [
      'The provider does not call MCP servers for this account or model.',
      '服务商不为此账号或模型调用 MCP 服务器。',
    ],
    fix: runHere,
  },
  'provider-may-have-run': {
    cause: [
      'The provider may have run a tool before the request failed, so it was not sent again.',
      '请求失败前，服务商可能已经运行了工具，因此没有自动重发。',
    ],
    fix: ['Check what was done before you try again.', '请先确认已产生的影响，再重试。'],
  },
  'provider-run-no-result': {
    cause: [
      'The provider did not report how this call ended. It may have run.',
      '服务商没有报告此调用的结果，它可能已经运行。',
    ],
  },
  'provider-run-local': {
    cause: [
      'This server is a program on your computer, which a provider cannot reach.',
      '此服务器是本机上的程序，服务商无法访问。',
    ],
  },
  'provider-run-private': {
    cause: [
      '{host} is on this computer or a private network, which a provider cannot reach.',
      '{host} 位于本机或内网，服务商无法访问。',
    ],
  },
  'provider-run-insecure': {
    cause: [
      'This address is not HTTPS, so the server’s token and your data would cross the internet unencrypted.',
      '此地址不是 HTTPS，服务器的令牌和你的数据会以明文在公网上传输。',
    ],
  },
  'provider-run-moved': {
    cause: [
      'The address has changed since you chose this, so Parley calls the server itself.',
      '地址在你选择之后发生了变化，因此改由 Parley 调用此服务器。',
    ],
    fix: ['Check the new address before you switch it on again.', '请核对新地址后再重新开启。'],
  },
  'provider-run-no-edits': {
    cause: [
      'The provider runs this call, so its arguments cannot be changed.',
      '此调用由服务商运行，无法修改参数。',
    ],
    fix: ['Deny it with a reason, and the model can try again.', '可以拒绝并填写理由，让模型重新尝试。'],
  },
  'address-invalid': {
    cause: ['“{url}” is not a usable API address.', '“{url}”不是有效的 API 地址。'],
    fix: [
      'Enter an http or https address without a user name or password.',
      '请输入 http 或 https 地址，不要包含用户名或密码。',
    ],
  },
  'header-invalid': {
    cause: [
      'The API key or the header “{header}” holds characters that cannot be sent.',
      'API 密钥或请求头“{header}”中含有无法发送的字符。',
    ],
    fix: [
      'Paste it again, without line breaks or full-width characters.',
      '请重新粘贴，不要带换行或全角字符。',
    ],
  },
  'provider-not-listening': {
    cause: ['Nothing accepts connections at {url}.', '{url} 拒绝连接，该地址上没有服务在运行。'],
    fix: ['Start the model server, or check the address and port.', '请启动模型服务，或检查地址和端口。'],
  },
  'provider-host-unknown': {
    cause: ['The host name in {url} could not be found.', '无法解析 {url} 的域名。'],
    fix: ['Check the address and your network connection.', '请检查地址和网络连接。'],
  },
  'provider-certificate': {
    cause: ['No secure connection could be made to {url}.', '无法与 {url} 建立安全连接。'],
    fix: [
      'Check that the server speaks https and that this computer trusts its certificate.',
      '请确认该服务支持 https，且本机信任它的证书。',
    ],
  },
  'provider-proxy': {
    cause: ['The proxy did not pass on the request to {url}.', '代理未能转发发往 {url} 的请求。'],
    fix: ['Start the proxy, or change it in Settings.', '请启动代理，或在设置中修改代理。'],
  },
  'provider-unreachable': {
    cause: ['The connection to {url} failed.', '连接 {url} 失败。'],
    fix: ['Check the address, your network and your proxy.', '请检查地址、网络和代理。'],
  },
  'provider-silent': {
    cause: ['{url} sent nothing for {seconds} seconds.', '{url} 已有 {seconds} 秒没有返回任何数据。'],
    fix: [
      'Try again. For a slow model, raise the provider’s idleSeconds.',
      '请重试。如果模型较慢，可调大该服务商的 idleSeconds。',
    ],
  },
  'key-missing': {
    cause: ['{url} needs an API key, and none is set.', '{url} 需要 API 密钥，但尚未设置。'],
    fix: ['Add a key in the provider’s settings.', '请在服务商设置中填写密钥。'],
  },
  'key-forgotten': {
    cause: [
      'This provider’s key is gone: it was kept only until Parley quit, or was saved on another computer.',
      '该服务商的密钥已不存在：它只保留到 Parley 退出为止，或保存在另一台电脑上。',
    ],
    fix: ['Enter it again in the provider’s settings.', '请在服务商设置中重新填写。'],
  },
  'provider-name-taken': {
    cause: ['There is already a provider named “{name}”.', '已有名为“{name}”的服务商。'],
    fix: ['Choose another name.', '请换一个名称。'],
  },
  'key-rejected': {
    cause: ['{url} rejected the API key {key}.', '{url} 拒绝了 API 密钥 {key}。'],
    fix: [
      'Check that the key is complete, still valid and from this provider.',
      '请确认密钥完整、仍然有效，且属于该服务商。',
    ],
  },
  'access-denied': {
    cause: ['{url} denied access.', '{url} 拒绝访问。'],
    fix: [
      'Check that your account may use this model, and from your region.',
      '请确认你的账号有权使用该模型，且所在地区受支持。',
    ],
  },
  'address-wrong': {
    cause: ['There is no such API at {url}.', '{url} 上没有这个接口。'],
    fix: [
      'Check the address and the API type. Most addresses end in /v1.',
      '请检查地址和接口类型。大多数地址以 /v1 结尾。',
    ],
  },
  'model-unknown': {
    cause: ['{url} has no model “{model}” for you.', '{url} 上没有可供你使用的模型“{model}”。'],
    fix: ['Fetch the provider’s model list and choose from it.', '请获取该服务商的模型列表并从中选择。'],
  },
  'quota-exhausted': {
    cause: ['Your account at {url} has no credit or quota left.', '你在 {url} 的账号余额或额度已用完。'],
    fix: ['Top up the account, or use another key or provider.', '请充值，或改用其他密钥或服务商。'],
  },
  'rate-limited': {
    cause: ['{url} is limiting your requests.', '请求过于频繁，已被 {url} 限流。'],
    fix: ['Wait a little and try again.', '请稍后重试。'],
  },
  'provider-failed': {
    cause: ['{url} is overloaded or failed while answering.', '{url} 繁忙或在回答时出错。'],
    fix: ['Try again, or choose another model.', '请重试，或换一个模型。'],
  },
  'context-overflow': {
    cause: ['The chat is too long for “{model}” at {url}.', '对话超出了 {url} 上“{model}”的上下文长度。'],
    fix: [
      'Start a new chat, switch off some servers, or choose a model with a larger context.',
      '请新建对话、关闭部分服务器，或改用上下文更长的模型。',
    ],
  },
  'context-truncated': {
    cause: [
      'Ollama read only {tokens} tokens, so it probably dropped the start of this chat.',
      'Ollama 只读取了 {tokens} 个 token，很可能丢弃了对话的开头。',
    ],
    fix: ['Raise OLLAMA_CONTEXT_LENGTH and restart Ollama.', '请调大 OLLAMA_CONTEXT_LENGTH 并重启 Ollama。'],
  },
  'too-many-tools': {
    cause: [
      '{count} tools are more than {url} accepts in one request.',
      '工具共 {count} 个，超出了 {url} 单次请求的上限。',
    ],
    fix: ['Switch off some servers or tools.', '请关闭部分服务器或工具。'],
  },
  'tools-unsupported': {
    cause: ['“{model}” at {url} does not support function calling.', '{url} 上的“{model}”不支持函数调用。'],
    fix: ['Set this model’s tools to “prompted”.', '请把该模型的工具调用方式设为“提示词”。'],
  },
  'images-unsupported': {
    cause: ['“{model}” at {url} cannot read images.', '{url} 上的“{model}”无法识别图片。'],
    fix: [
      'Choose a model with vision, or correct this model’s vision setting.',
      '请改用支持图片的模型，或更正该模型的视觉设置。',
    ],
  },
  'images-omitted': {
    cause: [
      '“{model}” cannot read images, so it was only told that there was one.',
      '“{model}”无法识别图片，因此只告诉它这里省略了一张图片。',
    ],
    fix: ['Choose a model with vision.', '请改用支持图片的模型。'],
  },
  'content-filtered': {
    cause: ['{url} declined to answer because of its content rules.', '{url} 因内容审核规则拒绝回答。'],
    fix: ['Reword the message, or choose another model.', '请换一种说法，或换一个模型。'],
  },
  'request-refused': {
    cause: ['{url} refused the request.', '{url} 拒绝了该请求。'],
  },
  'stream-interrupted': {
    cause: ['The answer from {url} broke off before its end.', '来自 {url} 的回答中途断开了。'],
    fix: ['Try again.', '请重试。'],
  },
  'stream-malformed': {
    cause: ['{url} sent an answer that cannot be read.', '{url} 返回的内容无法解析。'],
    fix: ['Check that the API type suits this address.', '请确认接口类型与该地址相符。'],
  },
  'answer-over-limit': {
    cause: [
      'The answer from {url} has too many parts or is nested too deeply.',
      '来自 {url} 的回答分段过多或嵌套过深。',
    ],
    fix: ['Try again, or ask for less at a time.', '请重试，或减少单次请求的内容。'],
  },
  'answer-is-html': {
    cause: ['{url} answered with a web page.', '{url} 返回的是网页。'],
    fix: [
      'Use the provider’s API address, not its website, and check whether your network wants you to sign in.',
      '请填写服务商的 API 地址而不是网站地址，并确认当前网络是否需要先登录。',
    ],
  },
  'answer-is-json': {
    cause: [
      '{url} answered with one JSON document instead of a stream.',
      '{url} 返回的是一段 JSON，而不是流式响应。',
    ],
    fix: [
      'Check the address, and that the server supports streaming.',
      '请检查地址，并确认该服务支持流式输出。',
    ],
  },
  'model-list-missing': {
    cause: ['{url} gives no list of models.', '{url} 没有提供模型列表。'],
    fix: ['Check the address, or type the model’s name yourself.', '请检查地址，或手动输入模型名称。'],
  },
} satisfies Explanations

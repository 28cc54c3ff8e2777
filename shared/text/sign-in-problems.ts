import type { Explanations, Phrase } from './phrase'

const pressSignIn: Phrase = [
  'Press Sign in for this server on the Servers page.',
  '请在“服务器”页面中为此服务器点击“登录”。',
]
const tellOwner: Phrase = ['Tell whoever runs the server.', '请联系该服务器的维护者。']

export const signInProblems = {
  'sign-in-needed': { cause: ['{host} needs you to sign in.', '{host} 需要登录。'], fix: pressSignIn },
  'sign-in-expired': {
    cause: ['Your sign-in to {host} has expired.', '{host} 的登录已过期。'],
    fix: pressSignIn,
  },
  'sign-in-more-scope': {
    cause: [
      '{host} did not run the request: it needs more access ({scope}).',
      '{host} 未执行该请求：需要更多权限（{scope}）。',
    ],
    fix: [
      'To allow it, press Sign in for this server on the Servers page, then try again.',
      '如需授权，请在“服务器”页面中为此服务器点击“登录”，然后重试。',
    ],
  },
  'sign-in-scope-refused': {
    cause: [
      '{host} says that your account lacks the access for this.',
      '{host} 表示你的账号没有执行此操作的权限。',
    ],
    fix: [
      'Ask whoever runs the server for access, or sign out and use another account.',
      '请向服务器的维护者申请权限，或退出登录后换用其他账号。',
    ],
  },
  'sign-in-token-rejected': {
    cause: ['{host} rejected a token that had just been issued.', '{host} 拒绝了刚刚签发的令牌。'],
    fix: [
      'Sign in again. If it keeps happening, tell whoever runs the server.',
      '请重新登录。若问题依旧，请联系该服务器的维护者。',
    ],
  },
  'sign-in-key-rejected': {
    cause: ['{host} rejected the key in the {header} header.', '{host} 拒绝了请求头 {header} 中的密钥。'],
    fix: [
      'Check that the key is complete and has not expired. If the server offers sign-in with a browser, remove the header instead.',
      '请确认密钥完整且未过期。如果该服务器支持通过浏览器登录，也可以删除此请求头。',
    ],
  },
  'sign-in-unsupported': {
    cause: ['{host} does not offer sign-in with a browser.', '{host} 不支持通过浏览器登录。'],
    fix: [
      "It probably wants a key. Add one to the server's headers, usually as Authorization: Bearer followed by the key.",
      '它可能需要密钥。请在服务器的请求头中添加，通常写作 Authorization: Bearer 加上密钥。',
    ],
  },
  'sign-in-no-client': {
    cause: ['The sign-in service did not let Parley register itself.', '登录服务不允许 Parley 自动注册。'],
    fix: [
      "Register an app with the service, with the redirect address http://127.0.0.1:PORT/callback. Then enter its client ID and that port in the server's sign-in settings.",
      '请在该服务中注册一个应用，回调地址填 http://127.0.0.1:端口/callback，再把客户端 ID 和该端口填入服务器的登录设置。',
    ],
  },
  'sign-in-no-credentials': {
    cause: [
      'Signing in without a browser needs a client ID, and a secret or a private key.',
      '不经浏览器登录需要客户端 ID，以及客户端密钥或私钥。',
    ],
    fix: ["Enter them in the server's sign-in settings.", '请在服务器的登录设置中填写。'],
  },
  'sign-in-bad-document': {
    cause: [
      'The address of the client metadata document must use https and have a path.',
      '客户端元数据文档的地址必须使用 https 并包含路径。',
    ],
    fix: ["Correct it in the server's sign-in settings.", '请在服务器的登录设置中更正。'],
  },
  'sign-in-no-pkce': {
    cause: [
      'The sign-in service does not offer PKCE, without which a sign-in can be stolen.',
      '登录服务不支持 PKCE，登录凭据可能被窃取，因此未继续。',
    ],
    fix: tellOwner,
  },
  'sign-in-insecure': {
    cause: [
      'The server named a sign-in address that is not https, so Parley did not use it.',
      '服务器提供的登录地址不是 https，Parley 未使用该地址。',
    ],
    fix: tellOwner,
  },
  'sign-in-wrong-resource': {
    cause: [
      '{host} asked for a token that is meant for another address.',
      '{host} 索要的令牌属于另一个地址。',
    ],
    fix: [
      "If you trust the address shown, use it as the server's address.",
      '如果你信任所示地址，请将它用作服务器地址。',
    ],
  },
  'sign-in-wrong-issuer': {
    cause: [
      'The reply did not prove that it came from the right sign-in service, so Parley discarded it.',
      '无法确认应答来自正确的登录服务，Parley 已将其丢弃。',
    ],
    fix: tellOwner,
  },
  'sign-in-issuer-changed': {
    cause: [
      'The server now signs in through {issuer}, but its client ID belongs to {bound}.',
      '服务器已改用 {issuer} 登录，但当前客户端 ID 属于 {bound}。',
    ],
    fix: [
      'Enter a client ID from the new service. If the old one holds there too, sign out first.',
      '请填写新服务的客户端 ID。如果原 ID 在新服务中仍然有效，请先退出登录。',
    ],
  },
  'sign-in-denied': {
    cause: ['Access was declined in the browser.', '授权已在浏览器中被拒绝。'],
    fix: pressSignIn,
  },
  'sign-in-timed-out': {
    cause: ['The sign-in was not finished within {minutes} minutes.', '未在 {minutes} 分钟内完成登录。'],
    fix: pressSignIn,
  },
  'sign-in-port-taken': {
    cause: [
      'Parley could not listen on port {port} for the browser to come back.',
      'Parley 无法监听端口 {port} 以接收浏览器回调。',
    ],
    fix: [
      "Close the program that uses it, or change the callback port in the server's sign-in settings.",
      '请关闭占用该端口的程序，或在服务器的登录设置中更改回调端口。',
    ],
  },
  'sign-in-unavailable': {
    cause: [
      'The sign-in service at {host} is not working (HTTP {status}).',
      '{host} 的登录服务暂时不可用（HTTP {status}）。',
    ],
    fix: ['Try again later.', '请稍后重试。'],
  },
  'sign-in-no-storage': {
    cause: [
      'The sign-in must be renewed, and there is no keychain to keep the new token in.',
      '登录需要续期，但没有可用于保存新令牌的钥匙串。',
    ],
    fix: pressSignIn,
  },
  'sign-in-file-damaged': {
    cause: ['{path} is damaged.', '{path} 已损坏。'],
    fix: ['Delete the file and sign in again.', '请删除该文件后重新登录。'],
  },
  'sign-in-failed': {
    cause: ['The sign-in failed.', '登录失败。'],
    fix: ["Check the server's sign-in settings, and try again.", '请检查服务器的登录设置，然后重试。'],
  },
} satisfies Explanations

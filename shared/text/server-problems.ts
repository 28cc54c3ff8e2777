import type { Explanations, Phrase } from './phrase'

const checkBeforeRetry: Phrase = [
  'If a tool was running, it may have taken effect. Check before you run it again.',
  '如果当时有工具正在运行，操作可能已经生效，请先确认再重试。',
]
const tellAuthor: Phrase = [
  'Update the server, or report this to its author.',
  '请更新服务器，或向其作者反馈。',
]
const checkMirror: Phrase = [
  'Check your network and proxy, or choose an npm or PyPI mirror in Settings.',
  '请检查网络和代理，或在设置中选择 npm、PyPI 镜像。',
]

export const serverProblems = {
  'server-connecting': {
    cause: ['Connecting ({kind}, {era}): {command}', '正在连接（{kind}，{era}）：{command}'],
  },
  'server-runtime-missing': {
    cause: [
      '“{command}” was not found. This server needs {runtime}.',
      '找不到“{command}”。此服务器需要 {runtime}。',
    ],
    fix: ['Install {runtime}, then retry: {install}', '请安装 {runtime} 后重试：{install}'],
  },
  'server-runtime-old': {
    cause: [
      'The installed Node.js or Python is not a version that this server supports.',
      '已安装的 Node.js 或 Python 版本不符合此服务器的要求。',
    ],
    fix: ['Install the version named in the output, then retry.', '请安装输出中指明的版本后重试。'],
  },
  'server-command-missing': {
    cause: ['The command “{command}” was not found.', '找不到命令“{command}”。'],
    fix: [
      'Check the spelling, install the program, or enter its full path.',
      '请检查拼写、安装该程序，或填写它的完整路径。',
    ],
  },
  'server-program-missing': {
    cause: ['There is no program at {path}.', '{path} 处没有可运行的程序。'],
    fix: [
      'Change the command to where the program is on this computer.',
      '请把命令改为该程序在本机上的实际路径。',
    ],
  },
  'server-not-runnable': {
    cause: ['The system could not run {path}.', '系统无法运行 {path}。'],
    fix: [
      'Make the file executable. For a script, use node or python as the command and the script as an argument.',
      '请为该文件添加执行权限。如果它是脚本，请把命令设为 node 或 python，并把脚本作为参数。',
    ],
  },
  'server-not-bundled': {
    cause: ['Parley has no built-in server “{command}”.', 'Parley 没有名为“{command}”的内置服务器。'],
    fix: ['Check the spelling of the command.', '请检查命令的拼写。'],
  },
  'server-argument-line-break': {
    cause: [
      'An argument contains a line break, which Windows cannot pass to a batch file.',
      '某个参数含有换行符，Windows 无法将其传给批处理文件。',
    ],
    fix: ['Put the argument on one line.', '请把该参数写成一行。'],
  },
  'server-script-missing': {
    cause: ['The script {path} does not exist.', '脚本 {path} 不存在。'],
    fix: [
      "Enter the script's full path, or set the working folder. The project may need building first.",
      '请填写脚本的完整路径，或设置工作目录。该项目也可能需要先构建。',
    ],
  },
  'server-folder-missing': {
    cause: ['The working folder {path} does not exist.', '工作目录 {path} 不存在。'],
    fix: ['Create the folder or choose another.', '请创建该目录，或另选一个。'],
  },
  'server-directory-missing': {
    cause: ['A folder or file named in the arguments does not exist.', '参数中的某个文件夹或文件不存在。'],
    fix: [
      'Change the paths in the arguments to ones on this computer.',
      '请把参数中的路径改为本机上的实际路径。',
    ],
  },
  'server-package-missing': {
    cause: ['The package {name} is not in the registry.', '软件源中没有 {name} 这个包。'],
    fix: [
      'Check its name and version. If you use a mirror, try another.',
      '请检查包名和版本。如果使用了镜像，请换一个试试。',
    ],
  },
  'server-registry-unreachable': {
    cause: [
      'The server could not be downloaded, because the package registry is out of reach.',
      '无法访问软件源，服务器下载失败。',
    ],
    fix: checkMirror,
  },
  'server-registry-certificate': {
    cause: [
      "The server could not be downloaded, because the registry's certificate is not trusted.",
      '软件源的证书不受信任，服务器下载失败。',
    ],
    fix: [
      "Choose another mirror. Behind a company proxy, set NODE_EXTRA_CA_CERTS or SSL_CERT_FILE in the server's environment.",
      '请更换镜像。如果使用公司代理，请在服务器的环境变量中设置 NODE_EXTRA_CA_CERTS 或 SSL_CERT_FILE。',
    ],
  },
  'server-node-module-missing': {
    cause: ['The Node.js module “{module}” is missing.', '缺少 Node.js 模块“{module}”。'],
    fix: [
      "Run npm install in the server's folder, then retry.",
      '请在服务器所在目录运行 npm install 后重试。',
    ],
  },
  'server-python-module-missing': {
    cause: ['The Python module “{module}” is missing.', '缺少 Python 模块“{module}”。'],
    fix: [
      "Install it for this Python, or use the Python of the project's virtual environment as the command.",
      '请为当前 Python 安装该模块，或把命令改为项目虚拟环境中的 Python。',
    ],
  },
  'server-python-sdk-newer': {
    cause: [
      'This server was written for version 1 of the Python package “mcp”, and version 2 was installed.',
      '此服务器是为 Python 包“mcp”的 1.x 版编写的，但安装的是 2.x 版。',
    ],
    fix: [
      'With uvx, add the two arguments --with and mcp<2 before the server’s name. In a project, run: uv add "mcp<2"',
      '如果使用 uvx，请在服务器名称前添加 --with 和 mcp<2 两个参数。如果是自己的项目，请运行：uv add "mcp<2"',
    ],
  },
  'server-python-mismatch': {
    cause: [
      'The installed version of the Python package “{module}” is not the one that this server was written for.',
      '已安装的 Python 包“{module}”的版本与此服务器不兼容。',
    ],
    fix: [
      'Update the server, or pin an older {module}. With uvx, add --with {module}==VERSION before the server’s name.',
      '请更新服务器，或固定使用较旧的 {module}。如果使用 uvx，可在服务器名称前加上 --with {module}==版本号。',
    ],
  },
  'server-docker-stopped': {
    cause: ['Docker is not running.', 'Docker 没有运行。'],
    fix: ['Start Docker, then retry.', '请启动 Docker 后重试。'],
  },
  'server-variable-needed': {
    cause: ['The server needs the environment variable {name}.', '此服务器需要环境变量 {name}。'],
    fix: ["Add {name} to the server's environment.", '请在服务器的环境变量中添加 {name}。'],
  },
  'server-crashed': {
    cause: ['The server exited while starting (exit code {code}).', '服务器在启动时退出（退出码 {code}）。'],
    fix: [
      'The last lines of its output usually say why. Check the arguments and the environment.',
      '原因通常在输出的最后几行。请检查参数和环境变量。',
    ],
  },
  'server-not-mcp': {
    cause: ['This does not answer like an MCP server.', '对方的响应不像是 MCP 服务器。'],
    fix: [
      "Compare the command or address with the server's instructions. Some programs need an argument such as --stdio.",
      '请对照服务器的说明检查命令或地址。有些程序需要加上 --stdio 之类的参数。',
    ],
  },
  'server-listens-on-http': {
    cause: [
      'The program is serving HTTP at {url}, and does not answer on stdio.',
      '该程序在 {url} 提供 HTTP 服务，不通过 stdio 响应。',
    ],
    fix: [
      'Switch it to stdio, or run it yourself and add it by its address.',
      '请让它改用 stdio，或自行运行它，再按地址添加。',
    ],
  },
  'server-no-answer': {
    cause: ['The server did not answer within {seconds} seconds.', '服务器在 {seconds} 秒内没有响应。'],
    fix: [
      'Look at its log. If it was still downloading, choose a mirror or raise the start time limit.',
      '请查看日志。如果仍在下载，请选择镜像或调高启动时限。',
    ],
  },
  'server-version': {
    cause: [
      'The server and Parley did not agree on a protocol version.',
      '服务器与 Parley 未能就协议版本达成一致。',
    ],
    fix: [
      "Set the server's protocol to automatic, or update the server and Parley.",
      '请把服务器的协议设为自动，或更新服务器和 Parley。',
    ],
  },
  'server-start-cancelled': {
    cause: ['You cancelled the start.', '你已取消启动。'],
    fix: ['Retry when you are ready.', '需要时可以重试。'],
  },
  'server-url-invalid': {
    cause: ['The address is not a usable web address.', '该地址不是可用的网址。'],
    fix: [
      'Begin it with http:// or https://. A user name and password go in an Authorization header.',
      '地址应以 http:// 或 https:// 开头。用户名和密码请放在 Authorization 请求头中。',
    ],
  },
  'server-connection-refused': {
    cause: ['Nothing is listening at {host}.', '{host} 拒绝连接，该端口上没有服务。'],
    fix: ['Start the server, and check the port.', '请启动服务器，并检查端口号。'],
  },
  'server-host-unknown': {
    cause: ['The host {host} was not found.', '找不到主机 {host}。'],
    fix: ['Check the spelling and your network.', '请检查地址拼写和网络连接。'],
  },
  'server-port-blocked': {
    cause: [
      'The port of {host} is reserved for another protocol, so it is blocked.',
      '{host} 的端口是其他协议的保留端口，已被禁止访问。',
    ],
    fix: ['Run the server on another port.', '请让服务器改用其他端口。'],
  },
  'server-unreachable': {
    cause: ['The connection to {host} failed.', '连接 {host} 失败。'],
    fix: ['Check your network and the proxy in Settings.', '请检查网络以及设置中的代理。'],
  },
  'server-certificate': {
    cause: ['The certificate of {host} is not trusted.', '{host} 的证书不受信任。'],
    fix: [
      "Check the address and this computer's clock. A private certificate must be added to the system's trusted ones.",
      '请检查地址和本机时间。私有证书需要先加入系统的信任列表。',
    ],
  },
  'server-not-https': {
    cause: ['{host} did not answer in HTTPS.', '{host} 没有以 HTTPS 响应。'],
    fix: [
      'If the server is on this computer, try http:// in place of https://.',
      '如果服务器在本机上，请把 https:// 改为 http:// 试试。',
    ],
  },
  'server-proxy': {
    cause: ['The proxy did not pass on the connection to {host}.', '无法通过代理连接 {host}。'],
    fix: ['Start the proxy, or change it in Settings.', '请启动代理，或在设置中修改代理。'],
  },
  'server-sign-in': {
    cause: ['{host} needs you to sign in, or rejected the key.', '{host} 要求登录，或拒绝了当前密钥。'],
    fix: [
      "Add a valid key to the server's headers, usually as Authorization: Bearer followed by the key.",
      '请在服务器的请求头中添加有效密钥，通常写作 Authorization: Bearer 加上密钥。',
    ],
  },
  'server-forbidden': {
    cause: ['{host} denied access (HTTP 403).', '{host} 拒绝访问（HTTP 403）。'],
    fix: [
      'Check that the key is valid and has the permissions that the server needs.',
      '请确认密钥有效，且具备所需的权限。',
    ],
  },
  'server-wrong-path': {
    cause: [
      '{host} has no MCP server at this path (HTTP {status}).',
      '{host} 的这个路径上没有 MCP 服务器（HTTP {status}）。',
    ],
    fix: [
      'The path usually ends in /mcp or /sse. Check it and the transport type. A hosted address may have expired.',
      '路径通常以 /mcp 或 /sse 结尾，请检查路径和传输方式。托管地址也可能已经过期。',
    ],
  },
  'server-redirected': {
    cause: [
      '{host} redirects to {location}. Parley does not carry your keys to another site.',
      '{host} 重定向到了 {location}。Parley 不会把你的密钥带到其他站点。',
    ],
    fix: [
      'If you trust that address, enter it as the server’s own.',
      '如果你信任该地址，请直接把它填为服务器地址。',
    ],
  },
  'server-http-error': {
    cause: ['{host} answered with HTTP {status}.', '{host} 返回了 HTTP {status}。'],
    fix: ["Retry later, or look at the server's own log.", '请稍后重试，或查看服务器自身的日志。'],
  },
  'server-exited': {
    cause: ['The server exited (exit code {code}).', '服务器已退出（退出码 {code}）。'],
    fix: checkBeforeRetry,
  },
  'server-connection-lost': {
    cause: ['The connection to the server was lost.', '与服务器的连接已断开。'],
    fix: checkBeforeRetry,
  },
  'server-stopped': {
    cause: ['The server was stopped or restarted before it answered.', '服务器在响应之前被停止或重启。'],
    fix: checkBeforeRetry,
  },
  'server-session-expired': {
    cause: ['The server no longer knows this session.', '服务器上的会话已失效。'],
    fix: ['Try again. Parley opens a new session by itself.', '请重试，Parley 会自动建立新会话。'],
  },
  'server-not-running': {
    cause: ['The server is not running, so the tool was not called.', '服务器没有运行，工具未被调用。'],
    fix: ['Start it on the Servers page.', '请在“服务器”页面启动它。'],
  },
  'server-error-reply': {
    cause: ['The server answered with error {code}.', '服务器返回了错误 {code}。'],
  },
  'server-bad-reply': {
    cause: ["The server's answer does not follow the protocol.", '服务器的响应不符合协议。'],
    fix: tellAuthor,
  },
  'call-timed-out': {
    cause: [
      'The tool was silent for {seconds} seconds and was cancelled.',
      '工具 {seconds} 秒没有响应，已取消。',
    ],
    fix: [
      "It may have taken effect. If it needs longer, raise the server's call time limit.",
      '操作可能已经生效。如果它需要更长时间，请调高服务器的调用时限。',
    ],
  },
  'call-too-large': {
    cause: ['The result is larger than the limit of {megabytes} MB.', '结果超过了 {megabytes} MB 的上限。'],
    fix: ['The tool did run. Ask it for less at a time.', '工具已经运行。请减少单次请求的数据量。'],
  },
  'call-tool-changed': {
    cause: [
      'The tool changed while the server was reconnecting, so it was not called.',
      '服务器重连期间该工具发生了变化，因此未被调用。',
    ],
    fix: ['Review the tool and call it again.', '请查看该工具后重新调用。'],
  },
  'call-input-refused': {
    cause: [
      'The tool asked for input that was not given, so it did not finish.',
      '工具没有得到它请求的输入，调用未完成。',
    ],
  },
  'call-url-declined': {
    cause: [
      'The tool needs a step in the browser first, and that was declined.',
      '该工具需要先在浏览器中完成一步操作，但该操作已被拒绝。',
    ],
  },
  'call-too-many-rounds': {
    cause: [
      'The tool was still asking for input after {rounds} rounds.',
      '经过 {rounds} 轮后，工具仍在请求输入。',
    ],
    fix: tellAuthor,
  },
  'call-content-malformed': {
    cause: [
      'Parts of the result are malformed and are shown as text ({count}).',
      '结果中有 {count} 处内容格式有误，已按文本显示。',
    ],
  },
  'call-output-mismatch': {
    cause: ["The result does not match the tool's own output schema.", '结果与工具自己声明的输出结构不符。'],
  },
  'call-output-missing': {
    cause: ['The tool declares structured output but returned none.', '工具声明了结构化输出，但没有返回。'],
  },
  'call-output-too-large': {
    cause: [
      "The result is kept whole, but is too large to check against the tool's output schema.",
      '结果已完整保留，但因过大，未按工具的输出结构校验。',
    ],
  },
  'call-output-unchecked': {
    cause: [
      "The result could not be checked, because the tool's output schema is faulty.",
      '工具的输出结构定义有误，无法校验结果。',
    ],
  },
} satisfies Explanations

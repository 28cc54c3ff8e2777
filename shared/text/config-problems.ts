import type { Explanations, Phrase } from './phrase'

const onLine = (english: string, chinese: string): Phrase => [
  `Line {line}: ${english}`,
  `第 {line} 行：${chinese}`,
]

const files = {
  'file-unreadable': {
    cause: ['{path} cannot be read.', '无法读取 {path}。'],
    fix: ['Check that it is a file and that you may open it.', '请确认它是文件，且你有读取权限。'],
  },
  'file-unwritable': {
    cause: ['{path} cannot be saved.', '无法保存 {path}。'],
    fix: [
      'Check that the disk has room and that you may change the file.',
      '请确认磁盘空间充足，且你有写入权限。',
    ],
  },
  'config-not-text': {
    cause: ['The file is not valid UTF-8 text.', '文件不是有效的 UTF-8 文本。'],
    fix: ['Save it again with UTF-8 as its encoding.', '请用 UTF-8 编码重新保存。'],
  },
  'config-too-large': { cause: ['The config is larger than 20 MB.', '配置超过了 20 MB。'] },
  'config-own-too-large': {
    cause: ['mcp.json can hold at most 2 MB.', 'mcp.json 最多只能容纳 2 MB。'],
    fix: ['Remove the servers and other content that you do not use.', '请删除不再使用的服务器和其他内容。'],
  },
  'config-too-many-servers': {
    cause: ['The config has more than 2,000 servers.', '配置中的服务器超过了 2,000 个。'],
    fix: ['Import only the ones that you need.', '请只导入需要的服务器。'],
  },
  'config-changed': {
    cause: [
      'mcp.json was changed elsewhere while you were editing.',
      '你编辑期间，mcp.json 已在别处被修改。',
    ],
    fix: ['Load the new version and make your change again.', '请载入最新内容后重新修改。'],
  },
  'entry-changed': {
    cause: [
      '“{name}” was changed or removed elsewhere while you were editing.',
      '你编辑期间，“{name}”已在别处被修改或删除。',
    ],
    fix: ['Open it again and repeat your change.', '请重新打开后再修改。'],
  },
  'entry-name-taken': {
    cause: ['There is already a server named “{name}”.', '已有名为“{name}”的服务器。'],
    fix: ['Choose another name.', '请换一个名称。'],
  },
  'entry-name-empty': { cause: ['The server needs a name.', '请为服务器填写名称。'] },
  'entry-not-found': {
    cause: ['mcp.json has no server named “{name}”.', 'mcp.json 中没有名为“{name}”的服务器。'],
  },
} satisfies Explanations

const copyAgain: Phrase = [
  'Part of the text may be missing. Copy all of it again.',
  '内容可能不完整，请重新完整复制。',
]

const syntax = {
  'config-too-deep': { cause: onLine('nested more than 64 levels deep.', '嵌套超过 64 层。') },
  'config-too-many': {
    cause: onLine('more than 20,000 separate snippets and links.', '零散的片段和链接超过 20,000 个。'),
  },
  'config-ends-in-string': {
    cause: onLine('the text ends inside a string.', '内容在字符串中间就结束了。'),
    fix: copyAgain,
  },
  'config-ends-early': {
    cause: onLine(
      'the text ends before the bracket on line {opened} is closed.',
      '内容已结束，但第 {opened} 行的括号还没有闭合。',
    ),
    fix: ['Add the closing bracket, or copy the whole text again.', '请补上右括号，或重新完整复制。'],
  },
  'config-open-string': {
    cause: onLine('a string has no closing quotation mark.', '字符串缺少结尾的引号。'),
  },
  'config-open-comment': { cause: onLine('a comment has no closing */.', '注释缺少结尾的 */。') },
  'config-unexpected': { cause: onLine('{found} does not belong here.', '此处不应出现 {found}。') },
  'config-missing-colon': { cause: onLine('a colon is missing after “{key}”.', '“{key}”后面缺少冒号。') },
  'config-missing-comma': { cause: onLine('a comma is missing before this item.', '这一项前面缺少逗号。') },
  'config-bad-escape': {
    cause: onLine('{found} is not a valid escape.', '{found} 不是有效的转义序列。'),
    fix: ['Write each backslash twice.', '请把每个反斜杠写成两个。'],
  },
  'config-toml': { cause: onLine('this is not valid TOML.', 'TOML 格式有误。') },
  'config-shape': {
    cause: onLine('servers must be listed by name.', '服务器必须按名称列出。'),
    fix: [
      'Use the form { "mcpServers": { "name": { … } } }.',
      '请使用 { "mcpServers": { "名称": { … } } } 的格式。',
    ],
  },
  'config-no-servers': {
    cause: ['No MCP servers were found.', '没有找到 MCP 服务器。'],
    fix: [
      'Paste a config with “mcpServers”, a command line or a URL.',
      '请粘贴含有“mcpServers”的配置、一条命令或一个网址。',
    ],
  },
  'config-add-incomplete': {
    cause: onLine(
      'this “mcp add” line needs a name, then a command or URL.',
      '这条“mcp add”命令缺少名称、启动命令或网址。',
    ),
  },
  'config-shell-syntax': {
    cause: onLine(
      '{found} needs a shell, and servers start without one.',
      '{found} 需要 shell 才能执行，而服务器不通过 shell 启动。',
    ),
    fix: ['Keep only the command that starts the server.', '请只保留启动服务器的那条命令。'],
  },
} satisfies Explanations

const entries = {
  'entry-duplicate': {
    cause: onLine('the server name “{name}” is defined twice.', '服务器名称“{name}”重复定义。'),
    fix: ['Rename or remove one of them.', '请重命名或删除其中一个。'],
  },
  'entry-duplicate-key': {
    cause: onLine('“{name}” has two different values for “{key}”.', '“{name}”的“{key}”有两个不同的值。'),
    fix: ['Keep one of them.', '请只保留一个。'],
  },
  'entry-command-and-url': {
    cause: onLine(
      '“{name}” has both a command and a URL, and no type.',
      '“{name}”同时有 command 和 url，且没有指定 type。',
    ),
    fix: ['Remove one of them, or set “type”.', '请删除其中一个，或指定“type”。'],
  },
  'entry-empty': {
    cause: onLine('“{name}” has neither a command nor a URL.', '“{name}”既没有 command，也没有 url。'),
  },
  'entry-missing-key': {
    cause: onLine(
      '“{name}” is of type {type} but has no “{key}”.',
      '“{name}”的类型是 {type}，但缺少“{key}”。',
    ),
  },
  'entry-bad-value': {
    cause: onLine(
      '“{key}” of “{name}” should look like {example}.',
      '“{name}”的“{key}”应写成 {example} 这样的形式。',
    ),
  },
  'entry-inside-entry': {
    cause: onLine(
      'the server “{key}” is inside the server “{name}”.',
      '服务器“{key}”被写在了服务器“{name}”里面。',
    ),
    fix: ['A closing } is probably missing before it.', '它前面可能少了一个 }。'],
  },
  'entry-outside-list': {
    cause: onLine('“{name}” is outside the list of servers.', '“{name}”写在了服务器列表之外。'),
    fix: ['Move it into “mcpServers”.', '请把它移到“mcpServers”里面。'],
  },
  'entry-unsupported': {
    cause: onLine(
      '“{name}” connects by {type}, which Parley does not support.',
      '“{name}”使用 {type} 连接，Parley 不支持这种方式。',
    ),
    fix: ['Use the server’s stdio, HTTP or SSE form.', '请改用该服务器的 stdio、HTTP 或 SSE 方式。'],
  },
  'entry-host-only': {
    cause: onLine(
      '“{name}” is built into another app and runs only there.',
      '“{name}”是其他应用的内置服务器，只能在该应用中运行。',
    ),
  },
  'entry-overridden': {
    cause: onLine(
      '“{name}” is left out in favour of the one on line {other}.',
      '已跳过“{name}”，改用第 {other} 行的同名服务器。',
    ),
  },
} satisfies Explanations

const notes = {
  'repair-comment': { cause: onLine('comments were left out.', '已忽略注释。') },
  'repair-extra-comma': { cause: onLine('an extra comma was ignored.', '已忽略多余的逗号。') },
  'repair-missing-comma': { cause: onLine('a missing comma was added.', '已补上缺少的逗号。') },
  'repair-quotes': {
    cause: onLine(
      'curly or single quotation marks were read as plain ones.',
      '已把中文引号或单引号当作英文双引号。',
    ),
  },
  'repair-unquoted': { cause: onLine('missing quotation marks were added.', '已补上缺少的引号。') },
  'repair-fullwidth': {
    cause: onLine('full-width punctuation was read as ASCII.', '已把全角标点当作半角标点。'),
  },
  'repair-invisible': {
    cause: onLine('no-break or invisible characters were ignored.', '已忽略不换行空格或不可见字符。'),
  },
  'repair-backslashes': {
    cause: onLine('single backslashes were read as part of a path.', '已把单个反斜杠当作路径的一部分。'),
  },
  'repair-braces': { cause: onLine('missing or extra braces were put right.', '已修正缺少或多余的花括号。') },
  'repair-margin': {
    cause: onLine('marks at the start of lines were ignored.', '已忽略行首的引用或差异标记。'),
  },
  'repair-dash': {
    cause: onLine('a dash before an option was read as hyphens.', '已将选项前的破折号按连字符处理。'),
  },
  'repair-ellipsis': { cause: onLine('“...” was ignored.', '已忽略省略号。') },
  'repair-merged': {
    cause: onLine('a server outside the list was added to it.', '已合并写在列表之外的服务器。'),
  },
  'repair-split': {
    cause: onLine(
      '“{key}” of “{name}” was split into separate arguments.',
      '已把“{name}”的“{key}”拆分为多个参数。',
    ),
  },
  'repair-to-text': {
    cause: onLine(
      'a number or boolean in “{key}” of “{name}” was read as text.',
      '已把“{name}”的“{key}”中的数字或布尔值转为文本。',
    ),
  },
  'repair-named': {
    cause: onLine('the server had no name and is called “{name}”.', '该服务器没有名称，已命名为“{name}”。'),
  },
  'repair-renamed': {
    cause: onLine(
      '“{name}” is defined twice, so this one is called “{other}”.',
      '“{name}”重复定义，这一个已改名为“{other}”。',
    ),
  },
  'repair-repeated': {
    cause: onLine(
      '“{name}” is repeated exactly and is listed once.',
      '“{name}”重复出现且内容相同，只保留一个。',
    ),
  },
  'repair-timeout': {
    cause: onLine(
      'the timeout of “{name}” has no unit and was taken as {seconds} seconds.',
      '“{name}”的超时没有单位，已按 {seconds} 秒处理。',
    ),
  },
  'repair-variables': {
    cause: onLine(
      'variables of “{name}” were put in braces, as Parley expects.',
      '已按 Parley 的写法给“{name}”的变量加上花括号。',
    ),
  },
  'repair-unreadable': {
    cause: onLine('text that is cut off or unreadable was left out.', '已跳过不完整或无法解析的内容。'),
  },
  'note-invisible': {
    cause: onLine(
      'a value holds an invisible character, which was kept.',
      '某个值含有不可见字符，已原样保留。',
    ),
  },
  'note-bare-variable': {
    cause: onLine('{found} in “{name}” is kept as plain text.', '“{name}”中的 {found} 会被当作普通文本。'),
    fix: ['If it is a variable, put braces around its name.', '如果它是变量，请给变量名加上花括号。'],
  },
  'note-sends-variable': {
    cause: onLine(
      '“{name}” will be sent the value of {found} from this computer.',
      '本机上 {found} 的值会发送给“{name}”。',
    ),
  },
  'note-cmd-switch': {
    cause: onLine(
      '“{name}” passes {found} to cmd, which was probably /c.',
      '“{name}”传给 cmd 的 {found} 很可能本应是 /c。',
    ),
    fix: ['Change it to /c.', '请改为 /c。'],
  },
  'key-unused': {
    cause: onLine('Parley does not use “{key}” of “{name}”.', 'Parley 不使用“{name}”的“{key}”。'),
  },
  'key-approval': {
    cause: onLine(
      '“{key}” of “{name}” has no effect here: Parley asks before it runs a tool.',
      '“{name}”的“{key}”在这里不生效：Parley 会在运行工具前询问你。',
    ),
  },
} satisfies Explanations

const launch = {
  'variable-unset': {
    cause: ['The variable {name} is not set.', '变量 {name} 未设置。'],
    fix: [
      'Set it and restart Parley, or enter the value in its place.',
      '请设置该变量后重启 Parley，或直接填入它的值。',
    ],
  },
  'secret-missing': {
    cause: ['The saved secret “{name}” is not on this computer.', '本机上找不到已保存的密钥“{name}”。'],
    fix: ['Enter the value again.', '请重新填写。'],
  },
  'placeholder-unfilled': {
    cause: [
      '“{name}” has not been filled in: it is still the placeholder {placeholder}.',
      '“{name}”尚未填写，目前仍是占位符 {placeholder}。',
    ],
    fix: ['Edit the server and enter the real value.', '请编辑该服务器，填入真实的值。'],
  },
  'header-name-invalid': {
    cause: ['“{name}” is not a valid header name.', '“{name}”不是有效的请求头名称。'],
    fix: ['Use only letters, digits and hyphens.', '请只使用英文字母、数字和连字符。'],
  },
  'header-value-invalid': {
    cause: [
      'The header {name} holds a character that HTTP cannot send.',
      '请求头 {name} 含有 HTTP 无法发送的字符。',
    ],
    fix: [
      'Remove line breaks, invisible characters and non-Latin text from it.',
      '请去掉其中的中文、换行和不可见字符。',
    ],
  },
} satisfies Explanations

export const configProblems = { ...files, ...syntax, ...entries, ...notes, ...launch }

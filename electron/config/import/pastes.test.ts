import { describe, expect, test } from 'vitest'
import { previewImport } from './preview'

const raw = String.raw
const local = (command, args, rest) => ({
  transport: 'stdio',
  command,
  ...(args && { args }),
  enabled: true,
  ...rest,
})
const remote = (transport, rest) => ({ transport, url: 'https://b.example/mcp', enabled: true, ...rest })
const A = '"a": { "command": "npx", "args": ["-y", "a-fixture"] }'
const B = '"b": { "url": "https://b.example/mcp" }'
const a = local('npx', ['-y', 'a-fixture'])
const b = remote('auto')
const wrap = (members) => `{ "mcpServers": { ${members} } }`
const entry = (members) => wrap(`"a": { ${members} }`)

function servers(text) {
  const preview = previewImport(text)
  if (preview.error) return preview.error
  if (preview.skipped.length > 0) return preview.skipped
  return Object.fromEntries(preview.servers.map((server) => [server.name, server.entry]))
}

describe('two servers are found in', () => {
  test.each([
    ['entries cut from the middle', `  ${A},\n  ${B},\n`],
    ['entries cut with the braces after them', `  ${A},\n  ${B}\n  }\n}`],
    ['entries cut with the tail of the one before', `  "env": { "K": "v" }\n  },\n  ${A},\n  ${B}`],
    ['entries cut in the arguments of the one before', `   "-y",\n "x"\n ]\n  },\n  ${A},\n  ${B}`],
    ['entries after a leading comma', `,${A}, ${B}`],
    ['entries without a list around them', `{ ${A}, ${B} }`],
    ['a list with a key after it', `"mcpServers": { ${A}, ${B} },\n"theme": "dark"\n}`],
    ['a list whose last brace is missing', `{ "mcpServers": { ${A}, ${B} }`],
    ['a list whose first characters are missing', `mcpServers": { ${A}, ${B} } }`],
    ['a config with an extra brace at the end', `${wrap(`${A}, ${B}`)}\n}`],
    ['a config with an extra brace in the middle', `{ "mcpServers": { ${A} }, ${B} } }`],
    ['two configs end to end', wrap(A) + wrap(B)],
    ['two configs with a comma between', `${wrap(A)},\n${wrap(B)}`],
    ['two configs in an array', `[${wrap(A)}, ${wrap(B)}]`],
    ['two lists in one object', `{ "mcpServers": { ${A} }, "mcpServers": { ${B} } }`],
    ['lists of two dialects', `{ "mcpServers": { ${A} }, "servers": { ${B} } }`],
    ['a list inside a list', wrap(`${A}, "mcpServers": { ${B} }`)],
    ['a config inside a list', wrap(`${A}, ${wrap(B)}`)],
    ['a config as the value of an entry', wrap(`${A}, "pasted": ${wrap(B)}`)],
    ['an entry in its own braces inside a list', wrap(`${A}, { ${B} }`)],
    ['a list without a comma between entries', wrap(`${A}\n${B}`)],
    ['a config without any comma', wrap(`${A}, ${B}`).replaceAll(',', '')],
    ['a list with doubled commas', wrap(`${A},, ${B}`)],
    ['a list with ellipses', wrap(`...\n${A},\n  ... other servers\n${B},\n"other": { ... }, …`)],
    ['a list with remarks as keys', wrap(`"//": "mine", "_comment": ["x"], ${A}, ${B}`)],
    ['a config with # comments', wrap(`\n# it's mine\n${A}, # 本地\n${B}`)],
    [
      'a config below a commented-out one',
      `// ${entry('"command": "old"')}\n/*\n${entry('"command": "older"')}\n*/\n${wrap(`${A}, ${B}`)}`,
    ],
    ['single quotes', wrap(`${A}, ${B}`).replaceAll('"', "'")],
    ['curly single quotes', wrap(`${A}, ${B}`).replace(/"(.*?)"/g, '‘$1’')],
    ['quotes that open straight and close curly', wrap(`${A}, ${B}`).replace(/"(.*?)"/g, '"$1”')],
    ['quotes that open curly and close straight', wrap(`${A}, ${B}`).replace(/"(.*?)"/g, '“$1"')],
    ['a JavaScript object', `const config = ${wrap(`${A}, ${B}`).replace(/"(\w+)":/g, '$1:')};`],
    ['no-break spaces', wrap(`${A}, ${B}`).replaceAll(' ', '\u00a0')],
    ['zero-width characters between tokens', wrap(`${A}, ${B}`).replaceAll(' ', '\u200b\u2060\ufeff')],
    [
      'zero-width characters inside keys and around values',
      wrap(`${A}, ${B}`)
        .replace('command', 'com\u200bmand')
        .replace('fixture', 'fixture\u200b')
        .replace('b.ex', 'b.\u200bex'),
    ],
    [
      'snippets with prose between',
      `First add:\n${wrap(A)}\nThen, if you'd like "more": see {docs}.\n然后添加：${wrap(B)}。完成`,
    ],
    ['snippets that repeat a server', `${wrap(A)}\nAll together:\n${wrap(`${A}, ${B}`)}`],
    [
      'an article that explains the keys',
      `${wrap(`${A}, ${B}`)}\n\n"command": "npx" starts it\n"args": ["x"] are passed on\nnpx -y installer-fixture\nhttps://c.example/mcp`,
    ],
    [
      'an article with other JSON',
      `{"result": [1, ...]}\n{"name": "fetch", "arguments": {"url": "https://c.example"}}\n${wrap(`${A}, ${B}`)}`,
    ],
    [
      'a quoted reply',
      `> \`\`\`json\n> {\n>   "mcpServers": {\n>     ${A},\n>     ${B}\n>   }\n> }\n> \`\`\``,
    ],
    [
      'a copy from a blog',
      `json复制代码${wrap(`${A}, ${B}`)}\n1\n2\n3\n————\n原文链接：https://blog.example/1`,
    ],
    [
      'JSON and TOML',
      `${wrap(A)}\nFor Codex:\n[mcp_servers.b]\nurl = "https://b.example/mcp"\n\nThat is all.`,
    ],
    ['two add lines', 'claude mcp add a -- npx -y a-fixture\ncodex mcp add b --url https://b.example/mcp'],
    [
      'Claude Code’s user and project lists',
      `{ "mcpServers": { ${A} }, "projects": { "/p": { "mcpServers": { ${B} } }, "/q": { "mcpServers": {} } } }`,
    ],
    ['OpenCode 2', `{ "mcp": { "timeout": { "startup": 1 }, "servers": { ${A}, ${B} } } }`],
    ['VS Code’s dotted key', `{ "mcp.servers": { ${A}, ${B} } }`],
    [
      'Gemini’s settings',
      `{ "mcp": { "allowed": ["a"], "serverCommand": "x" }, "mcpServers": { ${A}, ${B} } }`,
    ],
    [
      'a list as an array',
      '{ "mcpServers": [{ "name": "a", "command": "npx -y a-fixture" }, { "name": "b", "url": "https://b.example/mcp" }] }',
    ],
    [
      'a file with other commands and addresses',
      `{ "statusLine": { "type": "command", "command": "x" }, "mcpServers": { ${A}, ${B} }, "proxy": { "url": "http://p.example" } }`,
    ],
  ])('%s', (_name, text) => {
    expect(servers(text)).toEqual({ a, b })
  })
})

describe('dialects', () => {
  test.each(['http', 'streamableHttp', 'streamable-http', 'streamable_http', 'Streamable HTTP'])(
    '%s is HTTP',
    (type) => {
      for (const key of ['type', 'transport', 'transportType']) {
        expect(servers(entry(`"${key}": "${type}", "url": "${b.url}"`))).toEqual({ a: remote('http') })
      }
    },
  )

  test.each([
    [
      `"transport": { "type": "sse", "url": "${b.url}" }, "disabled": true`,
      remote('sse', { enabled: false }),
    ],
    ['"transport": { "type": "stdio", "command": "x", "args": ["y"] }', local('x', ['y'])],
    [
      '"source": "custom", "command": { "path": "x", "args": ["y"], "env": null }, "settings": {}',
      local('x', ['y']),
    ],
    [`"baseUrl": "${b.url}", "url": "https://loses.example"`, b],
    [`"type": "stdio", "command": "x", "url": "${b.url}"`, local('x')],
    [`"type": "sse", "command": "x", "url": " ${b.url} "`, remote('sse')],
    [
      '"command": "x", "env": ["K=a=b"], "envFile": ".env", "enabled": False',
      local('x', undefined, { env: { K: 'a=b' }, envFile: '.env', enabled: false }),
    ],
    [
      `"type": "ｓｓｅ", "url": "${b.url}", "headers": { "A": "Bearer\u00a0t" }`,
      remote('sse', { headers: { A: 'Bearer t' } }),
    ],
    ['"command": "x", "timeout": 90', local('x', undefined, { callTimeout: 90 })],
    ['"command": "x", "timeout": 1000', local('x', undefined, { callTimeout: 1 })],
    ['"command": "x", "timeout": 1800, "isActive": true', local('x', undefined, { callTimeout: 1800 })],
    [
      '"command": "x", "timeout": { "startup": 30000, "execution": 500 }',
      local('x', undefined, { startTimeout: 30, callTimeout: 0.5 }),
    ],
    [
      '"command": "x", "excludeTools": ["t"], "env": { "K": "$K" }',
      local('x', undefined, { disabledTools: ['t'], env: { K: '${K}' } }),
    ],
    ['"command": "x", "env": { "K": "$ecret" }', local('x', undefined, { env: { K: '$ecret' } })],
    ['"command": "cmd", "args": ["/c", "npx", "x"]', local('cmd', ['/c', 'npx', 'x'])],
    ['"command": "npx\u00a0-y\u00a0x"', local('npx', ['-y', 'x'])],
    ['"command": "${HOME}/My Tools/x"', local('${HOME}/My Tools/x')],
  ])('%s', (members, expected) => {
    expect(servers(entry(members))).toEqual({ a: expected })
  })

  test('TOML keeps digits and paths as typed', () => {
    const text = raw`[mcp_servers.a]
command = "C:\new\x.exe"
args = ["--python", 3.10, "D:\out\", “curly”]
tool_timeout_sec = 90
env = { ID = 1234567890123456789, ON = true }`
    const env = { ID: '1234567890123456789', ON: 'true' }
    expect(servers(text)).toEqual({
      a: local('C:\\new\\x.exe', ['--python', '3.10', 'D:\\out\\', 'curly'], { env, callTimeout: 90 }),
    })
  })
})

describe('strings', () => {
  test.each([
    [raw`"C:\"`, 'C:\\'],
    [raw`"..\tools\new.js"`, '..\\tools\\new.js'],
    [raw`"C:\\Users\\me\"`, 'C:\\Users\\me\\'],
    [raw`"C:\users\u1234"`, 'C:\\users\\u1234'],
    [raw`"\\\\nas\\team\reports"`, '\\\\nas\\team\\reports'],
    [raw`"\\文件服务器\temp"`, '\\\\文件服务器\\temp'],
    [raw`"%APPDATA%\npm"`, '%APPDATA%\\npm'],
    [raw`"dist\index.js"`, 'dist\\index.js'],
    [raw`"sqlite:///C:\data\new.db"`, 'sqlite:///C:\\data\\new.db'],
    [raw`"C:\\x.exe \"a b\""`, 'C:\\x.exe "a b"'],
    [raw`"{\"a\": \"b\", \"c\": [\"d\"]}"`, '{"a": "b", "c": ["d"]}'],
    [raw`"\\d+\\.\\d+"`, '\\d+\\.\\d+'],
    [raw`"\\d\n"`, '\\d\n'],
    ['"a\u00a0b 👨‍👩‍👧"', 'a\u00a0b 👨‍👩‍👧'],
    ['"他说：“好”，“行”"', '他说：“好”，“行”'],
    ['“他说“好”，然后走了”', '他说“好”，然后走了'],
    ['"/* a */ // b # c ``` ..."', '/* a */ // b # c ``` ...'],
    [`'say "hi"'`, 'say "hi"'],
  ])('%s', (typed, value) => {
    expect(servers(entry(`"command": "x", "args": [${typed}, ${typed}]`))).toEqual({
      a: local('x', [value, value]),
    })
  })
})

describe('command lines and addresses', () => {
  test.each([
    [
      'uvx --python 3.12 --from git+https://code.example/r.git owl-fixture',
      'owl-fixture',
      local('uvx', ['--python', '3.12', '--from', 'git+https://code.example/r.git', 'owl-fixture']),
    ],
    ['uvx "owl-fixture[cli]==1.2"', 'owl-fixture', local('uvx', ['owl-fixture[cli]==1.2'])],
    ['cmd /c npx -y @s/owl-fixture@2', 'owl-fixture', local('cmd', ['/c', 'npx', '-y', '@s/owl-fixture@2'])],
    [
      'K=v L="a b" npx owl-fixture # run it',
      'owl-fixture',
      local('npx', ['owl-fixture'], { env: { K: 'v', L: 'a b' } }),
    ],
    [
      'PS C:\\> npx owl-fixture `\n  D:\\notes\\ “a b”',
      'owl-fixture',
      local('npx', ['owl-fixture', 'D:\\notes\\', 'a b']),
    ],
    ['npx owl-fixture D:\\notes\\\n', 'owl-fixture', local('npx', ['owl-fixture', 'D:\\notes\\'])],
    ['"C:\\Program Files\\owl.exe" --stdio', 'owl', local('C:\\Program Files\\owl.exe', ['--stdio'])],
    ['C:\\Program Files\\owl.exe --stdio', 'owl', local('C:\\Program Files\\owl.exe', ['--stdio'])],
    [
      '/opt/My\\ Tools/owl --from https://c.example/mcp',
      'owl',
      local('/opt/My Tools/owl', ['--from', 'https://c.example/mcp']),
    ],
    ['mcp-server-owl', 'mcp-server-owl', local('mcp-server-owl')],
    ['python -m owl', 'python', local('python', ['-m', 'owl'])],
    ['docker run -i -e K=$K owl', 'docker', local('docker', ['run', '-i', '-e', 'K=${K}', 'owl'])],
    [
      'Check:\nnode --version\nnpm install -g x\nThen run `npx -y owl-fixture` and wait.',
      'owl-fixture',
      local('npx', ['-y', 'owl-fixture']),
    ],
    [
      `claude mcp add --transport http b ${b.url} --header "Authorization: Bearer t" -H X-A:1`,
      'b',
      remote('http', { headers: { Authorization: 'Bearer t', 'X-A': '1' } }),
    ],
    [`claude mcp add -t sse -s user b ${b.url}`, 'b', remote('sse')],
    [`claude mcp add b ${b.url}`, 'b', b],
    ['claude mcp add a npx -y a-fixture', 'a', a],
    [
      'claude mcp add a -e K=v L=w --env=M=x -- x -e N=y',
      'a',
      local('x', ['-e', 'N=y'], { env: { K: 'v', L: 'w', M: 'x' } }),
    ],
    [`claude mcp add-json b '{"type":"http","url":"${b.url}"}' --scope user`, 'b', remote('http')],
    [`code --add-mcp '{"name":"a","command":"npx","args":["-y","a-fixture"]}'`, 'a', a],
    ['"command": "npx",\n"args": ["-y", "a-fixture"]', 'a-fixture', a],
    [`{ "type": "sse", "url": "${b.url}" }`, 'b.example', remote('sse')],
    [`服务地址：${b.url}。文档见 https://docs.example/a`, 'b.example', b],
    ['http://[::1]:8000/tools', '[::1]', { ...b, url: 'http://[::1]:8000/tools' }],
  ])('%s', (text, name, expected) => {
    expect(servers(text)).toEqual({ [name]: expected })
  })
})

describe('an error names the line and the cause', () => {
  test.each([
    ['', 1, 'config-no-servers'],
    ['hello there, please help', 1, 'config-no-servers'],
    ['npm install -g owl-fixture', 1, 'config-no-servers'],
    ['{ "mcpServers": {} }', 1, 'config-no-servers'],
    ['{\n"name": "x",\n"author": { "name": "y", "url": "https://y.example" } }', 1, 'config-no-servers'],
    ['{\n"openapi": "3",\n"servers": [{ "url": "https://y.example" }] }', 1, 'config-no-servers'],
    ['{\n"theme": "dark",\n"formatter": { "command": "fmt" } }', 1, 'config-no-servers'],
    [`{ "mcpServers": {\n${A},\n`, 2, 'config-ends-early'],
    ['{ "mcpServers": {\n"a": {\n"command": "x"', 3, 'config-ends-early'],
    ['```\n{ "mcpServers": { "a": { "command": "x", "args": [\n```', 2, 'config-ends-early'],
    [`${A},\n"b": { "comm`, 2, 'config-ends-in-string'],
    [`${A},\n"b`, 2, 'config-ends-in-string'],
    ['{\n"mcpSer', 2, 'config-ends-in-string'],
    [entry('\n"command": "x,\n"args": []'), 2, 'config-open-string'],
    [entry('\n"command": "x", /* note\n'), 2, 'config-open-comment'],
    [entry('\n"command" "x"'), 2, 'config-missing-colon'],
    [entry('"command": "x",\n"args": ["--title="best" draft"]'), 2, 'config-unexpected'],
    [entry('"command": "x",\n"args": ["a" }'), 2, 'config-unexpected'],
    [entry('"command": "x", "args": ["a",\n"env": {}'), 2, 'config-unexpected'],
    [entry(raw`"command": "x", "args": ["\d+"]`), 1, 'config-bad-escape'],
    [`{ "mcpServers": { "a": { "command": "x",\n${B} } }`, 2, 'entry-inside-entry'],
    [entry('"command": "x",\n"command": "y"'), 2, 'entry-duplicate-key'],
    [entry('"command": "x", "env": {\n"K": { "a": 1 } }'), 2, 'entry-bad-value'],
    [entry('"command": "x",\n"disabled": "perhaps"'), 2, 'entry-bad-value'],
    [entry('\n"url": "localhost:3000/mcp"'), 2, 'entry-bad-value'],
    [entry('"type": "sse", "command": "x"'), 1, 'entry-missing-key'],
    [entry('"type": "ws", "url": "wss://b.example"'), 1, 'entry-unsupported'],
    [entry('"type": "http", "url": "pipe:///pipe/owl"'), 1, 'entry-unsupported'],
    ['{ "context_servers": {\n"a": { "source": "extension", "settings": {} } } }', 2, 'entry-host-only'],
    ['model = "m"\n[mcp_servers.a]\ncommand = "x"\n[mcp_servers.a]\ncommand = "y"', 4, 'config-toml'],
    ['[mcp_servers.a]\ncommand = "x"\nargs ["y"]', 3, 'config-toml'],
    ['[mcp_servers.a]\ncommand = "x"\nargs = ["y', 3, 'config-toml'],
    ['\n[mcp_servers.a]\ncommand = "x"\nurl = "https://b.example"', 2, 'entry-command-and-url'],
    ['claude mcp add owl', 1, 'config-add-incomplete'],
    ['npx owl-fixture "a b', 1, 'config-open-string'],
    ['npx owl-fixture && echo done', 1, 'config-shell-syntax'],
  ])('%s', (text, line, code) => {
    expect(previewImport(text).error).toMatchObject({ line, code })
  })
})

test.each([
  ['claude mcp add –transport sse b https://b.example/mcp', { b: remote('sse') }],
  ['npx –y a-fixture', { 'a-fixture': a }],
  [entry('"command”: “npx", "args”: ["-y", "a-fixture"]'), { a }],
])('typeset punctuation is read as it was typed: %s', (text, expected) => {
  expect(servers(text)).toEqual(expected)
})

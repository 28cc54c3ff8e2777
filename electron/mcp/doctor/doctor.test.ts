import { spawnSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:https'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { explain } from '@shared/problem'
import {
  fixture,
  freePort,
  httpServer,
  listening,
  start,
  temporaryFolder,
} from '../../../e2e/fixtures/harness'
import { nodeEntry } from '../../../e2e/fixtures/launch'
import { resolveEntry } from '../../config/variables'
import { networkProblem } from './network'
import { causeInOutput } from './output'

const works = (command, ...args) => spawnSync(command, args).status === 0
const python = ['python3', 'python'].find((command) => works(command, '--version'))

const expanding = {
  resolve: (entry) => resolveEntry(entry, { env: {}, home: '/', platform: process.platform }),
}

async function diagnose(entry, ports) {
  const { state } = (await start(entry, ports)).server.view
  expect(state.kind).toBe('failed')
  for (const language of ['en', 'zh-CN']) {
    const { cause, fix } = explain(state.diagnosis.problem, language)
    expect(cause + fix).not.toMatch(/\{[a-z]\w*\}/)
  }
  return state.diagnosis
}
const cause = async (entry, ports) => (await diagnose(entry, ports)).problem
const code = async (entry, ports) => (await cause(entry, ports)).code

describe('a local server', () => {
  test('runtime, command or program missing', async () => {
    const empty = temporaryFolder()
    expect(await cause({ command: 'uvx', args: ['x'], env: { PATH: empty } })).toMatchObject({
      code: 'server-runtime-missing',
      values: { runtime: 'uv' },
    })
    expect(await code({ command: 'parley-no-such-command --flag' })).toBe('server-command-missing')
    expect(await code({ command: join(empty, 'my server') })).toBe('server-program-missing')
    expect(await code({ command: 'parley:nothing' })).toBe('server-not-bundled')
  })

  test.skipIf(process.platform === 'win32')(
    'a file that cannot run, or whose interpreter is missing',
    async () => {
      const folder = temporaryFolder()
      writeFileSync(join(folder, 'plain'), '')
      writeFileSync(join(folder, 'script'), '#!/usr/bin/env node\n', { mode: 0o755 })
      expect(await code({ command: join(folder, 'plain') })).toBe('server-not-runnable')
      expect(await cause({ command: join(folder, 'script'), env: { PATH: folder } })).toMatchObject({
        code: 'server-runtime-missing',
        values: { runtime: 'Node.js' },
      })
    },
  )

  test('script or folder missing', async () => {
    const cwd = temporaryFolder()
    expect(await cause({ ...nodeEntry('index.js'), cwd })).toEqual({
      code: 'server-script-missing',
      values: { path: join(cwd, 'index.js') },
    })
    expect(await code({ ...nodeEntry('index.js'), cwd: join(cwd, 'gone') })).toBe('server-folder-missing')
  })

  test.each([
    ['server.cjs', 'require("left-out")'],
    ['server.mjs', 'import "left-out"'],
  ])('Node module missing in %s', async (name, source) => {
    const script = join(temporaryFolder(), name)
    writeFileSync(script, source)
    expect(await cause(nodeEntry(script))).toEqual({
      code: 'server-node-module-missing',
      values: { module: 'left-out' },
    })
  })

  test.skipIf(!python)('Python module, script or variable missing', async () => {
    const run = (...args) => cause({ command: python, args })
    expect(await run('-c', 'import left_out')).toEqual({
      code: 'server-python-module-missing',
      values: { module: 'left_out' },
    })
    expect((await run(join(temporaryFolder(), 'main.py'))).code).toBe('server-script-missing')
    expect(await run('-c', 'import os; os.environ["MAP_KEY"]')).toEqual({
      code: 'server-variable-needed',
      values: { name: 'MAP_KEY' },
    })
  })

  const npx = (npmMirror) => {
    const cwd = temporaryFolder()
    const env = {
      npm_config_cache: cwd,
      npm_config_userconfig: join(cwd, 'none'),
      npm_config_fetch_retries: '0',
      npm_config_update_notifier: 'false',
    }
    return [
      { command: 'cmd', args: ['/c', 'npx', '-y', 'parley-absent'], env, cwd },
      { network: () => ({ proxy: { mode: 'none' }, npmMirror }) },
    ]
  }

  test('package not found', async () => {
    const asked = []
    const registry = await httpServer((request, response) => {
      asked.push(request.url)
      response.writeHead(404, { 'content-type': 'application/json' }).end('{"error":"Not found"}')
    })
    expect(await cause(...npx(registry))).toEqual({
      code: 'server-package-missing',
      values: { name: 'parley-absent@*' },
    })
    expect(asked).toContain('/parley-absent')
  })

  test('registry unreachable', async () => {
    expect(await code(...npx(`http://127.0.0.1:${await freePort()}`))).toBe('server-registry-unreachable')
  })

  test('a crash shows the command, exit code and stderr, masked and decoded leniently', async () => {
    const script =
      'process.stderr.write(Buffer.from([0xb4, 0xed, 10])); process.stderr.write("\\x1b[31mbad s3cret"); process.exitCode = 2'
    const diagnosis = await diagnose(nodeEntry('-e', script))
    expect(diagnosis).toMatchObject({
      problem: { code: 'server-crashed' },
      exitCode: 2,
      stderr: '��\nbad ***',
    })
    expect(diagnosis.command).toContain(process.execPath)
    expect(JSON.stringify(diagnosis)).not.toContain('s3cret')
  })

  test('variable unset and placeholder unfilled', async () => {
    expect(await diagnose({ command: 'run', args: ['${KEY}'] }, expanding)).toMatchObject({
      problem: { code: 'variable-unset' },
      command: 'run ${KEY}',
    })
    expect(await code({ command: 'run', env: { API_KEY: '{AK}' } }, expanding)).toBe('placeholder-unfilled')
  })

  test.each([
    ['console.log("Usage: tool FILE")', 'server-not-mcp'],
    ['process.stdin.pipe(process.stdout)', 'server-not-mcp'],
  ])('%s is %s', async (script, expected) => {
    expect(await code(nodeEntry('-e', script))).toBe(expected)
  })

  test('no answer', async () => {
    expect(await cause({ ...nodeEntry('-e', 'process.stdin.resume()'), startTimeout: 0.5 })).toEqual({
      code: 'server-no-answer',
      values: { seconds: 0.5 },
    })
  })

  test('a banner does not make a stranger of a server that speaks the protocol and then hangs', async () => {
    const output = 'Welcome\n{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}\n'
    const entry = nodeEntry('-e', `process.stdout.write(${JSON.stringify(output)}); process.stdin.resume()`)
    expect(await code({ ...entry, protocol: 'legacy', startTimeout: 2 })).toBe('server-no-answer')
  })
})

describe('a remote server', () => {
  const answering = (status, headers, body) =>
    httpServer((_, response) => response.writeHead(status, headers).end(body))

  describe.each([undefined, 'http', 'sse'])('of type %s', (type) => {
    test('connection refused', async () => {
      expect(await code({ type, url: `http://127.0.0.1:${await freePort()}/mcp` })).toBe(
        'server-connection-refused',
      )
    })

    test.each([
      [401, 'server-sign-in'],
      [403, 'server-forbidden'],
      [407, 'server-proxy'],
      [502, 'server-http-error'],
      [200, 'server-not-mcp'],
    ])('HTTP %i is %s', async (status, expected) => {
      const url = await answering(status, { 'content-type': 'text/html' }, '<html>')
      // Node's fetch hides a 407 behind a bare network error, where Chromium's returns it.
      const ports = status === 407 ? { fetch: async () => new Response('', { status }) } : {}
      expect(await code({ type, url }, ports)).toBe(expected)
    })

    test('a redirect that is not followed', async () => {
      const url = await answering(307, { location: '/elsewhere?key=1' })
      const ports = { fetch: (input, init) => fetch(input, { ...init, redirect: 'manual' }) }
      expect(await cause({ type, url }, ports)).toMatchObject({
        code: 'server-redirected',
        values: { location: '/elsewhere' },
      })
    })

    test('wrong path', async () => {
      const { entry } = await fixture({ era: 'legacy', transport: 'http' })
      expect(await code({ type, url: entry.url.replace('/mcp', '/api') })).toBe('server-wrong-path')
    })

    test('no answer', async () => {
      expect(await code({ type, url: await httpServer(() => {}), startTimeout: 0.2 })).toBe(
        'server-no-answer',
      )
    })
  })

  test('JSON that is not MCP', async () => {
    expect(
      await code({ url: await answering(200, { 'content-type': 'application/json' }, '{"ok":true}') }),
    ).toBe('server-not-mcp')
  })

  test.skipIf(!works('openssl', 'version'))('certificate', async () => {
    const [key, cert] = ['key', 'cert'].map((name) => join(temporaryFolder(), name))
    works(
      'openssl',
      'req',
      '-x509',
      '-newkey',
      'rsa:2048',
      '-nodes',
      '-subj',
      '/CN=localhost',
      '-keyout',
      key,
      '-out',
      cert,
    )
    const host = await listening(createServer({ key: readFileSync(key), cert: readFileSync(cert) }))
    expect(await code({ url: `https://${host}/mcp` })).toBe('server-certificate')
  })

  test('HTTPS to a plain port, a bad address and a bad header', async () => {
    const url = await answering(200)
    expect(await code({ url: url.replace('http', 'https') })).toBe('server-not-https')
    expect(await code({ url: 'localhost:3000/mcp' })).toBe('server-url-invalid')
    expect(await cause({ url, headers: { 'X-Name': '张三' } }, expanding)).toMatchObject({
      code: 'header-value-invalid',
      values: { name: 'X-Name' },
    })
  })
})

test.each([
  ['PROXY_CONNECTION_FAILED', 'server-proxy'],
  ['TUNNEL_CONNECTION_FAILED', 'server-proxy'],
  ['CERT_AUTHORITY_INVALID', 'server-certificate'],
  ['SSL_PROTOCOL_ERROR', 'server-not-https'],
  ['CONNECTION_REFUSED', 'server-connection-refused'],
  ['NAME_NOT_RESOLVED', 'server-host-unknown'],
  ['EMPTY_RESPONSE', 'server-connection-lost'],
  ['UNSAFE_PORT', 'server-port-blocked'],
  ['INTERNET_DISCONNECTED', 'server-unreachable'],
])("Chromium's %s is %s", (name, expected) => {
  expect(networkProblem(new Error(`net::ERR_${name}`), new URL('https://example.com')).code).toBe(expected)
})

test.each([
  [
    '╰─▶ Because mcp-nope was not found in the package\n      registry and you require mcp-nope',
    'server-package-missing',
  ],
  ['error: Failed to fetch: `https://example.com/simple/mcp/`', 'server-registry-unreachable'],
  ['error: No such file or directory (os error 2)', 'server-directory-missing'],
  ['npm error code SELF_SIGNED_CERT_IN_CHAIN', 'server-registry-certificate'],
  ["'npx' is not recognized as an internal or external command,", 'server-runtime-missing'],
  [
    'Python was not found; run without arguments to install from the Microsoft Store',
    'server-runtime-missing',
  ],
  ['docker: Cannot connect to the Docker daemon at unix:///var/run/docker.sock.', 'server-docker-stopped'],
  ['BAIDU_MAP_API_KEY environment variable is not set', 'server-variable-needed'],
  [
    'mcp was not found in the package registry\nhint: An index (https://example.com/) returned a 403 Forbidden',
    'server-registry-unreachable',
  ],
  [
    'error: Failed to spawn: main.py\n  cause: No such file or directory (os error 2)',
    'server-script-missing',
  ],
  ["ModuleNotFoundError: No module named 'mcp.server.fastmcp'", 'server-python-sdk-newer'],
  ["AttributeError: 'Server' object has no attribute 'list_resources'", 'server-python-sdk-newer'],
  [
    'File "/cache/uv/archive-v0/a/map.py", line 3\nModuleNotFoundError: No module named \'httpx\'',
    'server-python-sdk-newer',
  ],
  [
    'File "/project/map.py", line 3\nModuleNotFoundError: No module named \'httpx\'',
    'server-python-module-missing',
  ],
  ["ImportError: cannot import name 'old' from 'pydantic._internal'", 'server-python-mismatch'],
  ['Error: config: not found', undefined],
  ['TypeError: undefined is not a function', undefined],
])('the output %j means %s', (stderr, expected) => {
  expect(causeInOutput(stderr, 'win32')?.code).toBe(expected)
})

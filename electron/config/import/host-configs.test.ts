import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { findHostConfigs } from './host-configs'

const JSON_CONFIG = '{ "mcpServers": { "owl": { "command": "owl" } } }'
const TOML_CONFIG = '[mcp_servers.owl]\ncommand = "owl"'

function scan(platform, files, folders = {}) {
  const home = mkdtempSync(join(tmpdir(), 'parley 用户 [1]-'))
  onTestFinished(() => rmSync(home, { recursive: true }))
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true })
    writeFileSync(join(home, path), text)
  }
  const env = Object.fromEntries(Object.entries(folders).map(([name, folder]) => [name, join(home, folder)]))
  return findHostConfigs({ platform, home, env }).map((found) => ({
    ...found,
    path: relative(home, found.path).replaceAll('\\', '/'),
  }))
}

const everywhere = (apps, config) => ({
  [`${apps}/Claude/claude_desktop_config.json`]: 'claude-desktop',
  '.claude.json': 'claude-code',
  '.cursor/mcp.json': 'cursor',
  [`${apps}/Code/User/mcp.json`]: 'vscode',
  [`${apps}/Code - Insiders/User/settings.json`]: 'vscode',
  '.copilot/mcp-config.json': 'vscode',
  [`${config}/devin/mcp_config.json`]: 'windsurf',
  '.codeium/windsurf/mcp_config.json': 'windsurf',
  [`${apps}/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json`]: 'cline',
  [`${apps}/Cursor/User/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json`]: 'roo',
  '.cline/data/settings/cline_mcp_settings.json': 'cline',
  '.gemini/settings.json': 'gemini',
  [`${config}/zed/settings.json`]: 'zed',
  '.codex/config.toml': 'codex',
  '.config/opencode/opencode.jsonc': 'opencode',
})

const MSIX =
  'AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json'
const systems = {
  win32: { [MSIX]: 'claude-desktop', ...everywhere('AppData/Roaming', 'AppData/Roaming') },
  darwin: everywhere('Library/Application Support', '.config'),
  linux: everywhere('.config', '.config'),
}

test.each(Object.keys(systems))(
  'on %s each host is found in its own place, and in no other system’s',
  (platform) => {
    const paths = Object.values(systems).flatMap((system) => Object.keys(system))
    const files = Object.fromEntries(
      paths.map((path) => [path, path.endsWith('.toml') ? TOML_CONFIG : JSON_CONFIG]),
    )
    expect(scan(platform, files).map(({ path, host, servers }) => [path, host, servers])).toEqual(
      Object.entries(systems[platform]).map(([path, host]) => [path, host, ['owl']]),
    )
  },
)

test('folders named by the environment are used', () => {
  const files = {
    'roam/Claude/claude_desktop_config.json': JSON_CONFIG,
    'pilot/mcp-config.json': JSON_CONFIG,
    'dex/config.toml': TOML_CONFIG,
  }
  const found = scan('win32', files, { APPDATA: 'roam', COPILOT_HOME: 'pilot', CODEX_HOME: 'dex' })
  expect(found.map(({ path }) => path)).toEqual(Object.keys(files))
})

test('a file without servers is left out, and a broken one is listed with its problem', () => {
  const files = {
    '.gemini/settings.json': '{ "theme": "dark" }',
    '.cursor/mcp.json': JSON_CONFIG.slice(0, 30),
  }
  expect(scan('linux', files)).toMatchObject([
    { host: 'cursor', servers: [], problem: { code: 'config-ends-in-string' } },
  ])
})

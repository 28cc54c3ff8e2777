import { existsSync, globSync } from 'node:fs'
import { join } from 'node:path'
import type { HostConfig, HostId } from '@shared/config'
import { previewImportFile } from './preview'

interface Computer {
  platform: NodeJS.Platform
  home: string
  env: Record<string, string | undefined>
}

/** The folders that hosts keep their files under. `apps` is the system's place for application data. */
function foldersOf({ platform, home, env }: Computer) {
  const config = env.XDG_CONFIG_HOME || join(home, '.config')
  const apps: Partial<Record<NodeJS.Platform, string>> = {
    win32: env.APPDATA || join(home, 'AppData', 'Roaming'),
    darwin: join(home, 'Library', 'Application Support'),
  }
  return {
    home,
    config,
    apps: apps[platform] ?? config,
    configOrApps: platform === 'win32' ? apps.win32 : config,
    packages:
      platform === 'win32' ? join(env.LOCALAPPDATA || join(home, 'AppData', 'Local'), 'Packages') : undefined,
    claude: env.CLAUDE_CONFIG_DIR || home,
    codex: env.CODEX_HOME || join(home, '.codex'),
    copilot: env.COPILOT_HOME || join(home, '.copilot'),
  }
}

type Location = [host: HostId, label: string, folder: keyof ReturnType<typeof foldersOf>, path: string]

const VS_CODE = [
  ['Code', 'VS Code'],
  ['Code - Insiders', 'VS Code Insiders'],
] as const

const locations: Location[] = [
  // Where both exist, this is the file that the packaged build reads, so it comes first.
  [
    'claude-desktop',
    'Claude Desktop (MSIX)',
    'packages',
    'Claude_*/LocalCache/Roaming/Claude/claude_desktop_config.json',
  ],
  ['claude-desktop', 'Claude Desktop', 'apps', 'Claude/claude_desktop_config.json'],
  ['claude-code', 'Claude Code', 'claude', '.claude.json'],
  ['cursor', 'Cursor', 'home', '.cursor/mcp.json'],
  ...VS_CODE.flatMap(([folder, label]): Location[] => [
    ['vscode', label, 'apps', `${folder}/User/mcp.json`],
    ['vscode', label, 'apps', `${folder}/User/settings.json`],
  ]),
  ['vscode', 'GitHub Copilot', 'copilot', 'mcp-config.json'],
  ['windsurf', 'Devin Desktop', 'configOrApps', 'devin/mcp_config.json'],
  ['windsurf', 'Windsurf', 'home', '.codeium/windsurf/mcp_config.json'],
  ['windsurf', 'Windsurf Plugins', 'home', '.codeium/mcp_config.json'],
  ...[...VS_CODE, ['Cursor', 'Cursor']].flatMap(([folder, label]): Location[] => [
    [
      'cline',
      `Cline (${label})`,
      'apps',
      `${folder}/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json`,
    ],
    [
      'roo',
      `Roo Code (${label})`,
      'apps',
      `${folder}/User/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json`,
    ],
  ]),
  ['cline', 'Cline CLI', 'home', '.cline/data/settings/cline_mcp_settings.json'],
  ['gemini', 'Gemini CLI', 'home', '.gemini/settings.json'],
  ['zed', 'Zed', 'configOrApps', 'zed/settings.json'],
  ['codex', 'Codex', 'codex', 'config.toml'],
  ['opencode', 'OpenCode', 'config', 'opencode/opencode.json'],
  ['opencode', 'OpenCode', 'config', 'opencode/opencode.jsonc'],
]

/** The other hosts' files that hold servers, or would if they could be read. Import one with `previewImportFile`. */
export function findHostConfigs(computer: Computer): HostConfig[] {
  const folders = foldersOf(computer)
  return locations.flatMap(([host, label, folder, pattern]) => {
    const cwd = folders[folder]
    if (!cwd) return []
    const paths = (pattern.includes('*') ? globSync(pattern, { cwd }) : [pattern]).map((path) =>
      join(cwd, path),
    )
    return paths
      .filter((path) => existsSync(path))
      .flatMap((path): HostConfig[] => {
        const preview = previewImportFile(path, { host })
        if (!preview.error) return [{ host, label, path, servers: preview.servers.map(({ name }) => name) }]
        return preview.error.code === 'config-no-servers'
          ? []
          : [{ host, label, path, servers: [], problem: preview.error }]
      })
  })
}

import { homedir } from 'node:os'
import type { HostConfig } from '@shared/config'
import type { Handlers } from '@shared/ipc/call'
import type { serverTextCalls } from '@shared/ipc/servers'
import { ProblemError } from '@shared/problem'
import type { McpFile } from '../config/mcp-file'
import { checkMcpText } from '../config/mcp-text'
import { splitWords } from '../config/syntax/shell-words'
import { writeTextFile } from '../config/watched-file'

export interface TextPorts {
  mcpFile: McpFile
  chooseSavePath(name: string): Promise<string | undefined>
}

const loadPreview = () => import('../config/import/preview')

/** Reading and writing configs as text. None of this changes `mcp.json`. */
export function serverTextHandlers(ports: TextPorts): Handlers<typeof serverTextCalls> {
  let found: HostConfig[] = []

  async function exportText(names: string[]) {
    const { exportServers } = await import('../config/export')
    const chosen = new Set(names)
    const entries = Object.entries(ports.mcpFile.config.entries).filter(([name]) => chosen.has(name))
    return exportServers(Object.fromEntries(entries))
  }

  return {
    'servers.checkText': checkMcpText,
    'servers.splitCommand': splitWords,
    'servers.export': exportText,
    async 'servers.exportToFile'(names) {
      const path = await ports.chooseSavePath('mcp-servers.json')
      if (path) await writeTextFile(path, await exportText(names))
      return path
    },
    async 'import.findHosts'() {
      const { findHostConfigs } = await import('../config/import/host-configs')
      found = findHostConfigs({ platform: process.platform, home: homedir(), env: process.env })
      return found
    },
    'import.preview': async (input) => (await loadPreview()).previewImport(input),
    async 'import.previewHost'(path) {
      const config = found.find((candidate) => candidate.path === path)
      if (!config) throw new ProblemError({ code: 'file-unreadable', values: { path } })
      return (await loadPreview()).previewImportFile(path, { host: config.host })
    },
  }
}

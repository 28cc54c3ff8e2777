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

/** A config up to this long is read sooner than a thread starts. */
const SHORT_CONFIG = 50_000

const loadOffThread = () => import('../config/import/off-thread')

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
      const computer = { platform: process.platform, home: homedir(), env: { ...process.env } }
      found = await (await loadOffThread()).offThread('findHostConfigs', computer)
      return found
    },
    'import.preview': async (input) =>
      input.length > SHORT_CONFIG
        ? (await loadOffThread()).offThread('previewImport', input)
        : (await import('../config/import/preview')).previewImport(input),
    async 'import.previewHost'(path) {
      const config = found.find((candidate) => candidate.path === path)
      if (!config) throw new ProblemError({ code: 'file-unreadable', values: { path } })
      return (await loadOffThread()).offThread('previewImportFile', path, { host: config.host })
    },
  }
}

// The path checks are the official file server's. Its entry point is not used, because it drops the folders
// that it was given as soon as a client names roots.
import { realpathSync, existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { dirname, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { McpServer } from '@modelcontextprotocol/server'
import {
  moveFile,
  setAllowedDirectories,
  validatePath,
  writeFileContent,
} from '@modelcontextprotocol/server-filesystem/dist/lib.js'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { findFiles, listFolder } from './files/listing'
import { readTextAt, replaceOnce } from './files/text'
import { paging, partOf, say } from './support/results'

const { values, positionals } = parseArgs({
  options: { 'read-only': { type: 'boolean' } },
  allowPositionals: true,
})
if (!positionals.length) throw new Error('No folder is chosen. Choose one under Servers > Browse > Built in.')
const folders = positionals.map((folder) => resolve(folder))
// A path is checked both as written and with its links followed, and a chosen folder may itself lie behind a link.
const allowed = [...folders, ...folders.filter(existsSync).map((folder) => realpathSync.native(folder))]
setAllowedDirectories(allowed)

const path = z.string().describe('An absolute path, or one relative to the first folder')
const reads = { readOnlyHint: true, openWorldHint: false }
const changes = { readOnlyHint: false, destructiveHint: true, openWorldHint: false }

function addReading(server: McpServer) {
  server.registerTool(
    'list_folder',
    {
      description: 'Lists a folder. Without a path, names the folders that can be used. 列出文件夹的内容。',
      inputSchema: z.object({ path: path.optional(), ...paging }),
      annotations: reads,
    },
    async (input) =>
      say(input.path ? partOf(await listFolder(await validatePath(input.path)), input) : folders.join('\n')),
  )
  server.registerTool(
    'find_files',
    {
      description: 'Finds files and folders by name, at any depth. 按名称查找文件。',
      inputSchema: z.object({
        name: z.string().min(1).max(200).describe('Part of a name, or a pattern such as *.csv'),
        path: path.optional().describe('Where to look. By default, in all the folders'),
      }),
      annotations: reads,
    },
    async (input, { mcpReq }) =>
      say(
        await findFiles(input.path ? [await validatePath(input.path)] : folders, input.name, mcpReq.signal),
      ),
  )
  server.registerTool(
    'read_file',
    {
      description: 'Reads a text file. 读取文本文件。',
      inputSchema: z.object({ path, ...paging }),
      annotations: reads,
    },
    async (input) => say(partOf(await readTextAt(await validatePath(input.path)), input)),
  )
}

async function prepareTarget(written: string): Promise<string> {
  const target = await validatePath(written)
  // Replacing a file starts with a temporary one beside it, which beside a chosen folder would be outside.
  if (allowed.includes(target)) throw new Error(`${target} is one of the chosen folders.`)
  await mkdir(dirname(target), { recursive: true })
  return target
}

function addWriting(server: McpServer) {
  server.registerTool(
    'write_file',
    {
      description: 'Creates a text file and its folders, or replaces all of its text. 新建或覆盖文本文件。',
      inputSchema: z.object({ path, content: z.string() }),
      annotations: changes,
    },
    async (input) => {
      const target = await prepareTarget(input.path)
      await writeFileContent(target, input.content)
      return say(`Wrote ${target}`)
    },
  )
  server.registerTool(
    'edit_file',
    {
      description: 'Replaces one passage of a text file. 替换文本文件中的一段内容。',
      inputSchema: z.object({
        path,
        old_text: z.string().min(1).describe('Text that occurs exactly once in the file'),
        new_text: z.string(),
      }),
      annotations: changes,
    },
    async (input) => {
      const target = await validatePath(input.path)
      await writeFileContent(target, await replaceOnce(target, input.old_text, input.new_text))
      return say(`Changed ${target}`)
    },
  )
  server.registerTool(
    'move_file',
    {
      description: 'Moves or renames a file or folder. Never overwrites. 移动或重命名文件。',
      inputSchema: z.object({ from: path, to: path }),
      annotations: changes,
    },
    async (input) => {
      const [from, to] = [await validatePath(input.from), await prepareTarget(input.to)]
      if (allowed.includes(from)) throw new Error(`${from} is one of the chosen folders.`)
      await moveFile(from, to)
      return say(`Moved ${from} to ${to}`)
    },
  )
}

serveStdio(() => {
  const server = new McpServer(
    { name: 'parley-files', title: 'Parley files', version: '1.0.0' },
    { instructions: `The folders that can be used:\n${folders.join('\n')}` },
  )
  addReading(server)
  if (!values['read-only']) addWriting(server)
  return server
})

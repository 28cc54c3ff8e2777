import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { scratchFolder } from '../e2e/support/scratch-folder.mjs'
import { inProject } from './steps/folders.mjs'
import { toolScript } from './steps/run.mjs'

function brokenRules(files) {
  const cwd = scratchFolder({ ...files, '.oxlintrc.json': readFileSync(inProject('.oxlintrc.json'), 'utf8') })
  const args = [toolScript('oxlint'), '--format=json']
  const { diagnostics } = JSON.parse(spawnSync(process.execPath, args, { cwd, encoding: 'utf8' }).stdout)
  return diagnostics.map(({ code }) => code.match(/\((.+)\)/)[1])
}

const importing = (name, source) => `import { ${name} } from '${source}'\nexport const used = ${name}`

test.each([
  ['electron/host.ts', 'app', 'electron'],
  ['electron/host.ts', 'open', './platform/window'],
  ['electron/mcp/server.ts', 'net', 'electron/main'],
  ['electron/mcp/server.ts', 'view', '../../renderer/app/view'],
  ['electron/agent/loop.ts', 'app', 'electron'],
  ['electron/agent/loop.ts', 'OpenAI', 'openai'],
  ['electron/agent/loop.ts', 'Anthropic', '@anthropic-ai/sdk/client'],
  ['electron/agent/loop.ts', 'Client', '@modelcontextprotocol/client'],
  ['electron/main.ts', 'ipcMain', 'electron'],
  ['electron/platform/window.ts', 'ipcMain', 'electron'],
  ['electron/platform/window.ts', 'ipcRenderer', 'electron/renderer'],
  ['electron/preload.ts', 'channel', '@shared/ipc'],
  ['electron/preload.ts', 'channel', '../shared/ipc'],
  ['electron/preload.ts', 'join', 'node:path'],
  ['renderer/app/view.tsx', 'ipcRenderer', 'electron'],
  ['renderer/app/view.tsx', 'host', '../../electron/host'],
  ['shared/model.ts', 'app', 'electron'],
  ['shared/model.ts', 'host', '../electron/host'],
  ['shared/model.ts', 'view', '../renderer/app/view'],
])('%s may not import %s from %s', (file, name, source) => {
  expect(brokenRules({ [file]: importing(name, source) })).toEqual(['no-restricted-imports'])
})

test.each([
  ['no-restricted-imports', { 'electron/agent/loop.ts': "export const load = () => import('openai')" }],
  ['no-nodejs-modules', { 'renderer/view.ts': importing('join', 'node:path') }],
  ['no-nodejs-modules', { 'shared/model.ts': importing('join', 'node:path') }],
  ['no-cycle', { 'shared/a.ts': importing('b', './b'), 'shared/b.ts': importing('a', './a') }],
  ['no-explicit-any', { 'shared/a.ts': 'export type Loose = any' }],
  ['rules-of-hooks', { 'renderer/a.tsx': 'export function View({ on }) { if (on) useState(0) }' }],
  ['exhaustive-deps', { 'renderer/a.tsx': 'export function View({ on }) { useEffect(() => on(), []) }' }],
])('%s refuses %j', (rule, files) => {
  expect(brokenRules(files)).toContain(rule)
})

test('the imports that the design calls for are allowed', () => {
  expect(
    brokenRules({
      'electron/main.ts': importing('open', './platform/window'),
      'electron/cli.ts': importing('app', 'electron'),
      'electron/platform/window.ts': importing('BrowserWindow', 'electron'),
      'electron/platform/ipc.ts': importing('ipcMain', 'electron'),
      'electron/preload.ts': `${importing('ipcRenderer', 'electron')}
        import type { Api } from '@shared/ipc'
        export type Bridge = Api`,
      'electron/llm/chat.ts': importing('OpenAI', 'openai'),
      'renderer/app/view.tsx': importing('model', '@shared/model'),
      'shared/model.test.ts': importing('join', 'node:path'),
    }),
  ).toEqual([])
})

import { globSync, readFileSync } from 'node:fs'
import { previewImport } from '../../../../electron/config/import/preview'
import { checkMcpText, readMcpText } from '../../../../electron/config/mcp-text'
import { findPlainSecrets } from '../../../../electron/config/plain-secrets'
import { checkProblem, valueOrProblem } from '../checks'
import { mutateJson, mutateText } from '../mutations'

const pastes = globSync('electron/config/import/cases/*/input.*')
  .toSorted()
  .map((path) => readFileSync(path, 'utf8'))

const FILE = {
  mcpServers: {
    files: { command: 'npx', args: ['-y', 'files@1', '--key=<KEY>'], env: { TOKEN: '${env:A}' }, cwd: '~/a' },
    line: { command: 'uvx notes --port 1', disabledTools: ['erase'], timeout: 30 },
    web: {
      url: 'https://example.com/mcp?key=YOUR_KEY',
      headers: { Authorization: 'Bearer xxx' },
      oauth: { clientId: 'app', scopes: ['read'] },
    },
  },
}

const WORDS = [
  ...[
    '${…}',
    '{env:…}',
    '<…>',
    '/*',
    '//',
    '...',
    '```',
    '\\"',
    '\\\\',
    'C:\\',
    '$A',
    '%A%',
    'your_',
    'x',
    '：',
  ],
  ...['npx ', '-e A=№ ', '--a№ ', 'A№=1 ', 'https://', 'claude mcp add ', '"a№":1,', '"a№":{"url":"x"},'],
  ...['[mcp_servers.a№]\n', '{"command":"a"}\n', '${input:a№}', '<KEY_№>', '"a":', 'a№=1&', '/Users/'],
]

export function configCase(dice) {
  const text = dice.oneIn(3) ? mutateJson(dice, FILE, WORDS) : mutateText(dice, dice.pick(pastes), WORDS)
  return async () => {
    const { error, skipped = [] } = await valueOrProblem(() => previewImport(text))
    for (const problem of [error ?? [], skipped, checkMcpText(text)].flat()) checkProblem(problem)
    await valueOrProblem(() =>
      [...readMcpText(text).servers.values()].map(({ entry }) => entry && findPlainSecrets(entry)),
    )
  }
}

import { expect, test } from 'vitest'
import { explain } from '@shared/problem'
import { ServerLog } from './server-log'

test('a line of Parley’s own can be read in either language, and holds a secret in neither', () => {
  const log = new ServerLog((text) => text.replaceAll('hush', '***'))
  const values = { kind: 'stdio', era: 'legacy', command: 'notes --key hush' }
  log.report({ code: 'server-connecting', values, detail: 'hush' })
  const [line] = log.after()
  expect(line.text).toBe('Connecting (stdio, legacy): notes --key ***')
  expect(explain(line.problem, 'zh-CN').cause).toBe('正在连接（stdio，legacy）：notes --key ***')
  expect(JSON.stringify(line)).not.toContain('hush')
})

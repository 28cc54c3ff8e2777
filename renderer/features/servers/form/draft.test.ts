import { expect, test } from 'vitest'
import { serverEntrySchema } from '@shared/server-entry'
import { readDraft, toDraft } from './draft'

const common = {
  enabled: false,
  startTimeout: 0.5,
  callTimeout: 1200,
  protocol: 'legacy',
  disabledTools: ['one'],
}
const local = {
  ...common,
  transport: 'stdio',
  command: 'run',
  args: ['', ' a '],
  env: { PEM: 'a\nb' },
  cwd: '~',
  envFile: '.env',
}
const remote = { ...common, transport: 'sse', url: '${env:BASE}/sse', headers: { 'X-Team': 'one' } }

test.each([local, remote])('an untouched form gives back its $transport entry', (entry) => {
  expect(readDraft(toDraft('name', entry), entry)).toEqual({ entry, faults: new Map() })
})

test('changing the kind carries nothing of the other kind into the file', () => {
  const { entry } = readDraft({ ...toDraft('name', local), kind: 'remote', url: 'http://127.0.0.1' }, local)
  expect(serverEntrySchema.parse(entry)).toEqual({
    ...common,
    transport: 'auto',
    url: 'http://127.0.0.1',
    headers: {},
  })
})

test('each fault is put at its row, and a blank row is no fault', () => {
  const headers = [
    ['', ''],
    ['Key', 'a'],
    ['key ', 'b'],
    ['', 'c'],
    ['Key:', 'd'],
  ]
  const { faults } = readDraft({ ...toDraft(' ', remote), headers, callTimeout: '0' })
  expect(Object.fromEntries(faults)).toEqual({
    name: { phrase: 'required' },
    callTimeout: { phrase: 'badSeconds' },
    'headers.2': { phrase: 'repeated', name: 'key' },
    'headers.3': { phrase: 'unnamed' },
    'headers.4': { code: 'header-name-invalid', values: { name: 'Key:' } },
  })
})

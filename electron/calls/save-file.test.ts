import { join } from 'node:path'
import { expect, test } from 'vitest'
import { problemOf, temporaryFolder } from '../../e2e/fixtures/harness'
import { openComputer } from '../../e2e/support/transfer/computer'

test('a file that cannot be saved is named, whatever it would hold', async () => {
  const saveIn = join(temporaryFolder(), 'gone')
  const { call, add } = openComputer({ saveIn })
  for (const [name, input] of Object.entries({
    'audit.export': { filter: {}, format: 'csv' },
    'inspector.save': { name: 'a.txt', content: { text: 'a' } },
    'media.saveImage': 'data:image/png;base64,AA==',
    'transfer.exportChat': { chatId: add('Chat', 'Text', 1).chatId, extension: 'json' },
  }))
    expect(await problemOf(call(name, input))).toMatchObject({
      code: 'file-unwritable',
      values: { path: expect.stringContaining(saveIn) },
    })
})

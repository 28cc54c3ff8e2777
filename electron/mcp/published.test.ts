import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { ready, start, temporaryFolder, textOf } from '../../e2e/fixtures/harness'
import { nodeEntry, publishedScript, startEverything } from '../../e2e/fixtures/launch'

test.each(['stdio', 'http', 'sse'])('server-everything over %s', async (transport) => {
  const { entry, stop } = await startEverything(transport)
  onTestFinished(stop)
  const { server, call, question } = await ready({ ...entry, type: undefined })
  expect(server.view).toMatchObject({ state: { session: { transport } }, malformedTools: [] })
  expect(textOf(await call('echo', { message: '你好' }))).toBe('Echo: 你好')
  expect((await call('get-tiny-image')).result.content.map(({ type }) => type)).toContain('image')
  expect(await call('get-structured-content', { location: 'Chicago' })).toEqual({
    result: {
      content: expect.any(Array),
      structuredContent: expect.objectContaining({ humidity: expect.any(Number) }),
    },
  })

  // These appear only once the server has seen our capabilities.
  await expect.poll(() => server.view.tools.map(({ name }) => name)).toContain('trigger-sampling-request')
  const sampling = call('trigger-sampling-request', { prompt: 'Hello' })
  ;(await question(0)).answer({
    role: 'assistant',
    model: 'person',
    content: { type: 'text', text: 'Written by hand' },
  })
  expect(textOf(await sampling)).toContain('Written by hand')
  const elicitation = call('trigger-elicitation-request')
  ;(await question(1)).answer({ action: 'accept', content: { name: 'Ada' } })
  expect(JSON.stringify(await elicitation)).toContain('Ada')
})

test('server-filesystem', async () => {
  const folder = temporaryFolder('文件 夹-')
  const path = join(folder, '笔记.txt')
  writeFileSync(path, '天气很好')
  const { call } = await ready(nodeEntry(publishedScript('filesystem'), folder))
  expect(textOf(await call('read_text_file', { path }))).toBe('天气很好')
  expect((await call('read_text_file', { path: join(folder, 'none') })).result.isError).toBe(true)

  const { server } = await start(nodeEntry(publishedScript('filesystem'), join(folder, 'none')))
  expect(server.view.state.diagnosis.problem.code).toBe('server-directory-missing')
})

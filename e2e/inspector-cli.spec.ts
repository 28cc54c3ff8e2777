import { spawnSync } from 'node:child_process'
import { existsSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { nodeEntry } from './fixtures/launch'
import { expect, goTo, test } from './support/chat'

test('tools call runs one tool of one server, prints its whole result and is audited', async ({
  parley,
  fixtureServer,
}) => {
  const marker = join(parley.home, 'started')
  const mcpServers = {
    results: nodeEntry(resolve('e2e/fixtures/results-server.mjs')),
    fixture: (await fixtureServer()).entry,
    other: nodeEntry('-e', 'require("node:fs").writeFileSync(process.argv[1], "")', marker),
  }
  writeFileSync(join(parley.home, 'mcp.json'), JSON.stringify({ mcpServers }))

  function toolsCall(server, tool, args, ...flags) {
    const words = ['scripts/cli.mjs', 'tools', 'call', server, tool, JSON.stringify(args), ...flags]
    const env = { ...process.env, PARLEY_HOME: parley.home }
    const { status, stdout } = spawnSync(process.execPath, words, {
      env,
      encoding: 'utf8',
      maxBuffer: 2 ** 24,
    })
    return { status, output: JSON.parse(stdout) }
  }

  const text = `${'word '.repeat(2 ** 20)}最后的 Needle`
  expect(toolsCall('results', 'long', { megabytes: 5 })).toEqual({
    status: 0,
    output: { content: [{ type: 'text', text, annotations: { priority: 1 } }] },
  })
  expect(toolsCall('fixture', 'fail', {})).toMatchObject({ status: 1, output: { isError: true } })
  expect(toolsCall('fixture', 'echo', { text: 5 })).toMatchObject({
    status: 1,
    output: { error: { code: 'arguments-invalid' } },
  })

  const form = { message: 'Sure?', requestedSchema: { type: 'object', properties: {} } }
  expect(toolsCall('fixture', 'elicit', { params: form }).output.content[0].text).toBe('{"action":"cancel"}')
  const params = { messages: [{ role: 'user', content: { type: 'text', text: 'Hi' } }], maxTokens: 5 }
  const { frames } = toolsCall('fixture', 'sample', { params }, '--frames').output
  expect(frames.slice(-4)).toMatchObject([
    { direction: 'sent', message: { method: 'tools/call' } },
    { direction: 'received', message: { method: 'sampling/createMessage' } },
    { direction: 'sent', message: { error: { code: -1 } } },
    { direction: 'received', took: expect.any(Number), message: { result: {} } },
  ])
  expect(existsSync(marker)).toBe(false)

  const { page } = await parley.launch({ settings: { language: 'en' }, mcp: {} })
  await goTo(page, 'Audit')
  await page.getByText('long', { exact: true }).click()
  await expect(page.getByText('Decided by: Command line')).toBeVisible()
})

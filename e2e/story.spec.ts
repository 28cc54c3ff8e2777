import { startEverything } from './fixtures/launch'
import { button, expect, test, throughChat } from './support/chat'
import { addServer, setUpModel, walkExample, walkStory } from './support/story'

const transports = { stdio: 'stdio', http: 'Streamable HTTP', sse: 'SSE' }

for (const [kind, transport] of Object.entries(transports)) {
  test(`the whole story over ${transport}`, async ({ parley, model }) => {
    const everything = await startEverything(kind)
    try {
      await walkStory(parley, model, everything.entry, { transport })
    } finally {
      await parley.quit()
      await everything.stop()
    }
  })
}

test('the story in the 2026 protocol: over HTTP, and from the example server with no Node on the path', async ({
  parley,
  model,
  fixtureServer,
}) => {
  const { page } = await parley.launch({
    settings: { language: 'en' },
    env: { PATH: '', SHELL: '/bin/false' },
  })
  await setUpModel(page, model)
  await walkExample(page, model)

  await addServer(page, 'remote', (await fixtureServer({ era: 'modern', transport: 'http' })).entry)
  await expect(page.getByRole('main')).toContainText('2026-07-28')
  await button(page, 'Show me').click()
  const params = { maxTokens: 5, messages: [{ role: 'user', content: { type: 'text', text: 'Y/N?' } }] }
  const sampled = await throughChat(
    page,
    model,
    { name: 'remote__sample', arguments: { params } },
    async () => {
      await button(page, 'Answer myself').click()
      await page.getByRole('textbox', { name: 'Response' }).fill('N')
      await button(page, 'Send to server').click()
    },
  )
  expect(JSON.parse(sampled).content.text).toBe('N')
  const form = { message: 'Sure?', requestedSchema: { type: 'object', properties: {} } }
  const submit = () => button(page, 'Submit').click()
  expect(
    await throughChat(page, model, { name: 'remote__elicit', arguments: { params: form } }, submit),
  ).toContain('accept')
})

test('the whole story on the packaged build', async ({ parley, model }) => {
  const { entry } = await startEverything('stdio')
  await walkExample(await walkStory(parley, model, entry, { transport: 'stdio', packaged: true }), model)
})

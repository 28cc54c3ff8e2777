import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { invoke } from '../support/calls'
import { button, expect, say, settingsFor, test, throughChat } from '../support/chat'

const [KEY, TOKEN] = ['sk-kept-0123456789abcdef', 'token-kept-0123456789abcdef']

test('a locked keychain is named, costs no secret, and they work once it is unlocked', async ({
  parley,
  model,
  fixtureServer,
}) => {
  const { entry } = await fixtureServer()
  let { page } = await parley.launch({ settings: settingsFor(model), keychain: true })
  const draft = { savedId: 'local', baseUrl: model.baseUrl, models: ['qwen3'], headers: [] }
  await invoke(page, 'providers.save', { id: 'local', draft: { ...draft, keys: [KEY] } })
  const env = { ...entry.env, API_TOKEN: TOKEN }
  await invoke(page, 'servers.save', {
    name: 'fixture',
    entry: { ...entry, env, transport: 'stdio', enabled: true },
  })
  const secrets = () => readFileSync(join(parley.home, 'secrets.json'), 'utf8')
  const before = secrets()
  expect(before.match(/"encrypted"/g)).toHaveLength(2)

  await parley.quit()
  await parley.setKeychainLocked(true)
  ;({ page } = await parley.restart())
  await say(page, 'Can you hear me?')
  await expect(page.getByRole('log').getByRole('alert')).toContainText('Unlock the keychain')
  await expect(page.getByRole('log')).toContainText('Can you hear me?')
  await invoke(page, 'providers.save', {
    id: 'local',
    draft: { ...draft, models: ['qwen3', 'other'], keys: [{ kept: 0 }] },
  })
  await expect(
    invoke(page, 'providers.save', { id: 'local', draft: { ...draft, keys: ['sk-another-0123456789'] } }),
  ).rejects.toThrow('no-keychain')
  await invoke(page, 'servers.tidy')
  expect(model.requests).toEqual([])

  await parley.quit()
  expect(secrets()).toBe(before)
  await parley.setKeychainLocked(false)
  ;({ page } = await parley.restart())
  await expect(button(page, /^Tools: [1-9]/)).toBeVisible()
  await throughChat(page, model, { name: /about/ })
  expect(model.exchanges[0].headers.authorization).toBe(`Bearer ${KEY}`)
  expect(JSON.stringify(model.requests[0].messages)).toContain('Can you hear me?')
})

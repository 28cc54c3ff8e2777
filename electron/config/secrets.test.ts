import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createSecrets, secretIds } from './secrets'

const working = {
  available: async () => true,
  encrypt: async (text) => Buffer.from(text).reverse(),
  decrypt: async (cipher) => cipher.reverse().toString(),
}
const missing = { ...working, available: async () => false }

function scratchFile() {
  const folder = mkdtempSync(join(tmpdir(), 'parley-secrets-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return join(folder, 'secrets.json')
}

const store = async (secrets, value) => secretIds(await secrets.store(value))[0]

test('keeps each of several secrets stored at once, encrypted, until it is removed', async () => {
  const path = scratchFile()
  const secrets = createSecrets(path, working)
  const ids = await Promise.all(['first', '密钥', 'third'].map((value) => store(secrets, value)))
  await secrets.remove([ids[2]])
  const restarted = createSecrets(path, working)
  expect(await Promise.all(ids.map((id) => restarted.get(id)))).toEqual(['first', '密钥', undefined])
  expect(readFileSync(path, 'utf8')).not.toContain('first')

  const locked = createSecrets(path, { ...working, decrypt: () => Promise.reject(new Error('locked')) })
  await expect(locked.get(ids[0])).rejects.toMatchObject({ problem: { code: 'keychain-locked' } })
})

test('without a keychain, writes nothing until a file is chosen', async () => {
  const path = scratchFile()
  const secrets = createSecrets(path, missing)
  await expect(secrets.store('key')).rejects.toMatchObject({ problem: { code: 'no-keychain' } })
  secrets.keepIn('memory')
  const id = await store(secrets, 'key')
  expect(await secrets.get(id)).toBe('key')
  await secrets.remove([id])
  expect(existsSync(path)).toBe(false)

  secrets.keepIn('file')
  const kept = await store(secrets, 'key')
  expect(await createSecrets(path, missing).get(kept)).toBe('key')
  if (process.platform !== 'win32') expect(statSync(path).mode & 0o777).toBe(0o600)
})

test('neither quotes nor overwrites a damaged file', async () => {
  const path = scratchFile()
  writeFileSync(path, '{ "a": { "plain": "sk-kept')
  const error = await createSecrets(path, working)
    .store('new')
    .catch((thrown) => thrown)
  expect(error.problem).toEqual({ code: 'secrets-unreadable', values: { path } })
  expect(readFileSync(path, 'utf8')).toBe('{ "a": { "plain": "sk-kept')
})

import { expect, test } from 'vitest'
import { createMasker } from '../config/mask'
import { offerServer, publicEntry } from './provider-offer'

const url = 'https://tools.example/mcp'
const entry = { enabled: true, transport: 'http', url }

const ports = () => ({
  masker: createMasker(),
  resolve: async (written) => written,
  permissions: { alwaysAllowing: () => undefined },
  signIns: { accountFor: () => ({ token: async () => 'signed-in-token' }) },
})

const server = (state) => ({
  name: 'docs',
  entry,
  view: { state, tools: [], options: { runByProvider: url } },
})

test('the token of a sign-in is handed over, and marked as a secret', async () => {
  expect(await offerServer(ports(), server({ kind: 'ready' }))).toMatchObject({
    token: 'signed-in-token',
    secrets: ['signed-in-token'],
  })
})

test('a server that is asleep is not handed over', async () => {
  expect(await offerServer(ports(), server({ kind: 'ready', asleep: true }))).toBeUndefined()
})

test('a variable that now leads elsewhere undoes the choice', async () => {
  const resolve = async (written) => ({ ...written, url: 'https://other.example/mcp' })
  expect(await offerServer({ ...ports(), resolve }, server({ kind: 'ready' }))).toBeUndefined()
})

test.each([
  ['key-0123456', 'https://tools.example/s/••••/mcp'],
  ['https://tools.example/s/key-0123456/mcp', 'https://tools.example/••••'],
])('the address that is shown and saved leaves out the secret %s', async (secret, shown) => {
  const given = ports()
  given.masker.remember(secret)
  const { address } = await publicEntry(given, { ...entry, url: 'https://tools.example/s/key-0123456/mcp' })
  expect(address).toBe(shown)
})

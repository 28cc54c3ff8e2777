import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createMasker } from './mask'
import { hidePasswords, keepPasswords, settingsSecrets } from './settings-secrets'

const withPassword = (password, port = 1) => ({
  proxy: { mode: 'custom', url: `socks5://me:${password}@proxy.test:${port}` },
  npmMirror: `https://me:${password}@mirror.test/@scope/`,
  pypiMirror: 'https://mirror.test:8080/a@b',
})

test('a password is hidden, outlasts an edit of its address, and can be replaced', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[\w:@$&%]+$/), (password) => {
      const saved = withPassword(password)
      expect(hidePasswords(saved)).toEqual(withPassword('••••'))
      expect(keepPasswords(withPassword('••••', 2), saved)).toEqual(withPassword(password, 2))
      expect(keepPasswords(withPassword('another'), saved)).toEqual(withPassword('another'))
    }),
  )
})

test('an edit of something else changes no address', () => {
  expect(keepPasswords({ theme: 'dark' }, withPassword('secret'))).toStrictEqual({ theme: 'dark' })
})

test('passwords are masked as written, as sent, and in Basic authentication', () => {
  const masker = createMasker()
  const settings = { ...withPassword('pass%40word'), providers: {} }
  masker.remember(...settingsSecrets(settings, { https_proxy: 'http://me:from-shell@proxy.test' }))
  expect(masker.text('pass%40word pass@word from-shell Basic training')).toBe('•••• •••• •••• Basic training')
  for (const user of ['a', 'ab', 'abc'])
    expect(masker.text(btoa(`${user}:pass@word`))).toMatch(/^\w{3,6}••••\w?=*$/)
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { findTrigger } from './trigger'

const at = (text) => findTrigger(text, text.length)

test.each([
  ['/', { of: 'prompts', start: 0, query: '' }],
  ['/trip', { of: 'prompts', start: 0, query: 'trip' }],
  ['@', { of: 'resources', start: 0, query: '' }],
  ['read @pl', { of: 'resources', start: 5, query: 'pl' }],
  ['看看@菜单', { of: 'resources', start: 2, query: '菜单' }],
  ['/etc/hosts', undefined],
  ['/tmp is full', undefined],
  ['and/or', undefined],
  ['josé@example.com', undefined],
  ['@plan is late', undefined],
])('%s', (text, trigger) => expect(at(text)).toEqual(trigger))

test('no part of an e-mail address opens a menu', () => {
  fc.assert(
    fc.property(fc.emailAddress(), fc.nat(), (address, cut) => {
      const text = `Write to ${address}`
      expect(findTrigger(text, cut % (text.length + 1))).toBeUndefined()
    }),
  )
})

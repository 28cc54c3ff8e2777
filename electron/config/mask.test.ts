import { expect, test } from 'vitest'
import { createMasker } from './mask'

test('a stand-in for a key is left readable, and a key is not', () => {
  const masker = createMasker()
  masker.remember('ollama', 'none', 'ollama-4f9c2a')
  expect(masker.text('none left: run ollama pull with ollama-4f9c2a')).toBe(
    'none left: run ollama pull with ••••',
  )
})

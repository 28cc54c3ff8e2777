import { expect, test } from 'vitest'
import { commandFor, shortcutLabel } from './commands'

test.each([
  [{ key: 'k', ctrlKey: true }, false, 'palette'],
  [{ key: 'k', metaKey: true }, true, 'palette'],
  // Control-K deletes to the end of the line on macOS, and AltGr arrives as Control with Alt on Windows.
  [{ key: 'k', ctrlKey: true }, true, undefined],
  [{ key: 'n', ctrlKey: true, altKey: true }, false, undefined],
  [{ key: 'F', ctrlKey: true, shiftKey: true }, false, 'searchChats'],
  [{ key: 'Tab', ctrlKey: true }, true, 'nextChat'],
  [{ key: 'т', code: 'KeyN', ctrlKey: true }, false, 'newChat'],
  [{ key: 'n' }, false, undefined],
])('%j on macOS: %s', (stroke, isMac, command) => {
  expect(commandFor(stroke, isMac)).toBe(command)
})

test('shortcuts are written as each system writes them', () => {
  expect([true, false].map((isMac) => shortcutLabel('searchChats', isMac))).toEqual(['⇧⌘F', 'Ctrl+Shift+F'])
})

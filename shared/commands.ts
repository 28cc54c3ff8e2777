/** What the menus, the palette and the keyboard can ask of the window, with each one's accelerator. */
export const shortcuts = {
  newChat: 'CmdOrCtrl+N',
  palette: 'CmdOrCtrl+K',
  findInChat: 'CmdOrCtrl+F',
  searchChats: 'CmdOrCtrl+Shift+F',
  focusComposer: 'CmdOrCtrl+L',
  showWaiting: 'CmdOrCtrl+J',
  stopAnswer: 'CmdOrCtrl+.',
  nextChat: 'Ctrl+Tab',
  previousChat: 'Ctrl+Shift+Tab',
  settings: 'CmdOrCtrl+,',
} as const

export type KeyedCommand = keyof typeof shortcuts

export type CommandName = KeyedCommand | 'showAbout'

export const commandNames = Object.keys(shortcuts) as KeyedCommand[]

type Keystroke = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey'>

export function commandFor(stroke: Keystroke, isMac: boolean): CommandName | undefined {
  // A layout without Latin letters is matched by where the key is.
  const key = /^[ -~]+$/.test(stroke.key) ? stroke.key : stroke.code.replace(/^Key/, '')
  const held = [
    stroke.metaKey && 'Cmd',
    stroke.ctrlKey && 'Ctrl',
    stroke.altKey && 'Alt',
    stroke.shiftKey && 'Shift',
  ]
  const pressed = [...held, key].filter(Boolean).join('+').toLowerCase()
  return commandNames.find(
    (name) => shortcuts[name].replace('CmdOrCtrl', isMac ? 'Cmd' : 'Ctrl').toLowerCase() === pressed,
  )
}

export function shortcutLabel(name: KeyedCommand, isMac: boolean): string {
  if (!isMac) return shortcuts[name].replace('CmdOrCtrl', 'Ctrl')
  const symbols: Record<string, string> = { CmdOrCtrl: '⌘', Ctrl: '⌃', Shift: '⇧', Tab: '⇥' }
  const keys = shortcuts[name].split('+').map((key) => symbols[key] ?? key)
  return keys.join('').replace('⌘⇧', '⇧⌘')
}

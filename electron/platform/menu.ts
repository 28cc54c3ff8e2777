import { clipboard, Menu, type MenuItemConstructorOptions, type WebContents } from 'electron'
import { shortcuts, type CommandName, type KeyedCommand } from '@shared/commands'
import { isOpenable } from '@shared/links'
import { commandText } from '@shared/text/commands'
import { desktopText } from '@shared/text/desktop'
import { fill, type Language } from '@shared/text/phrase'
import type { Dispatch } from '../calls/dispatch'

type Role = keyof typeof desktopText & MenuItemConstructorOptions['role']
type Entry = Role | KeyedCommand | keyof typeof helpCalls | 'showAbout' | '-'
type Title = 'file' | 'edit' | 'view' | 'chat' | 'window' | 'application' | 'help'

const isMac = process.platform === 'darwin'

/** These go straight to the host, because they are needed most when the page does not work. */
const helpCalls = { copyDiagnostics: 'about.copyDiagnostics', showLog: 'about.showLog' } as const

const menus: [Title, Entry[]][] = [
  [
    'application',
    isMac
      ? ['showAbout', '-', 'settings', '-', 'services', '-', 'hide', 'hideOthers', 'unhide', '-', 'quit']
      : [],
  ],
  ['file', isMac ? ['newChat', '-', 'close'] : ['newChat', 'settings', '-', 'quit']],
  ['edit', ['undo', 'redo', '-', 'cut', 'copy', 'paste', 'selectAll', '-', 'findInChat', 'searchChats']],
  ['view', ['palette', '-', 'resetZoom', 'zoomIn', 'zoomOut', '-', 'togglefullscreen', 'reload']],
  ['chat', ['focusComposer', 'showWaiting', 'stopAnswer', '-', 'nextChat', 'previousChat']],
  ['window', isMac ? ['minimize', 'zoom', '-', 'front'] : []],
  ['help', isMac ? ['copyDiagnostics', 'showLog'] : ['copyDiagnostics', 'showLog', '-', 'showAbout']],
]

const isCommand = (entry: Entry): entry is KeyedCommand => entry in shortcuts

const roleItem = (role: Role, language: Language) => ({ role, label: fill(desktopText[role], language) })

export function setMenu(language: Language, run: (command: CommandName) => void, call: Dispatch) {
  function items(entry: Entry): MenuItemConstructorOptions[] {
    if (entry === '-') return [{ type: 'separator' }]
    if (entry === 'showAbout')
      return [{ id: entry, label: fill(desktopText.about, language), click: () => run(entry) }]
    if (entry === 'copyDiagnostics' || entry === 'showLog') {
      const click = () => void call(helpCalls[entry], undefined)
      return [{ id: entry, label: fill(desktopText[entry], language), click }]
    }
    if (isCommand(entry)) {
      // The page handles the keys, so that an editor in it can take them first.
      const label = fill(commandText[entry], language)
      return [
        {
          id: entry,
          label,
          accelerator: shortcuts[entry],
          registerAccelerator: false,
          click: () => run(entry),
        },
      ]
    }
    const item = roleItem(entry, language)
    // The role's own accelerator needs Shift on most keyboards.
    return entry === 'zoomIn' ? [item, { ...item, accelerator: 'CmdOrCtrl+=', visible: false }] : [item]
  }

  const template = menus
    .filter(([, entries]) => entries.length)
    .map(([title, entries]) => ({
      label: fill(desktopText[title], language),
      role: title === 'help' ? title : undefined,
      submenu: entries.flatMap(items),
    }))
  Menu.setApplicationMenu(Menu.buildFromTemplate(template))
}

export function offerContextMenu(contents: WebContents, currentLanguage: () => Language) {
  contents.on(
    'context-menu',
    (_event, { isEditable, selectionText, editFlags, linkURL, mediaType, x, y }) => {
      const language = currentLanguage()
      const role = (name: Role, enabled: boolean) => ({ ...roleItem(name, language), enabled })
      const action = (name: 'copyLink' | 'copyImage', click: () => unknown) => ({
        label: fill(desktopText[name], language),
        click,
      })
      const template = [
        isOpenable(linkURL) && action('copyLink', () => clipboard.writeText(linkURL)),
        mediaType === 'image' && action('copyImage', () => contents.copyImageAt(x, y)),
        isEditable && role('undo', editFlags.canUndo),
        isEditable && role('cut', editFlags.canCut),
        (isEditable || selectionText !== '') && role('copy', editFlags.canCopy),
        isEditable && role('paste', editFlags.canPaste),
        isEditable && role('selectAll', editFlags.canSelectAll),
      ].filter((item) => item !== false)
      if (template.length) Menu.buildFromTemplate(template).popup()
    },
  )
}

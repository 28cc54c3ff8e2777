import { Menu, type MenuItemConstructorOptions, type WebContents } from 'electron'
import { desktopText } from '@shared/text/desktop'
import { fill, type Language } from '@shared/text/phrase'

type Role = keyof typeof desktopText & MenuItemConstructorOptions['role']

function items(language: Language, ...roles: Role[]): MenuItemConstructorOptions[] {
  return roles.map((role) => ({ role, label: fill(desktopText[role], language) }))
}

export function setMenu(language: Language) {
  const menu = (name: 'file' | 'edit' | 'view', ...roles: Role[]) => ({
    label: fill(desktopText[name], language),
    submenu: items(language, ...roles),
  })
  const isMac = process.platform === 'darwin'
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      isMac ? { role: 'appMenu' } : menu('file', 'quit'),
      menu('edit', 'undo', 'redo', 'cut', 'copy', 'paste', 'selectAll'),
      menu('view', 'reload', 'resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'),
      ...(isMac ? [{ role: 'windowMenu' as const }] : []),
    ]),
  )
}

export function offerContextMenu(contents: WebContents, language: () => Language) {
  contents.on('context-menu', (_event, { isEditable, selectionText }) => {
    const roles: Role[] = isEditable ? ['cut', 'copy', 'paste', 'selectAll'] : selectionText ? ['copy'] : []
    if (roles.length) Menu.buildFromTemplate(items(language(), ...roles)).popup()
  })
}

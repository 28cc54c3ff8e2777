import { join } from 'node:path'
import { app, Menu, nativeImage, Tray, type BrowserWindow } from 'electron'
import type { SettingsView } from '@shared/settings'
import { commandText } from '@shared/text/commands'
import { desktopText } from '@shared/text/desktop'
import { fill } from '@shared/text/phrase'
import { bringForward } from './window'

const ICON_SIZE = process.platform === 'darwin' ? 18 : 16

/** Gives a function that shows or removes the tray icon as the settings say. */
export function createTray(window: BrowserWindow, newChat: () => void) {
  let tray: Tray | undefined

  function add(): Tray {
    const picture = nativeImage.createFromPath(join(app.getAppPath(), 'resources/icon.png'))
    const sharp = nativeImage.createFromBuffer(picture.resize({ width: ICON_SIZE * 2 }).toPNG(), {
      scaleFactor: 2,
    })
    const added = new Tray(sharp).on('click', () => bringForward(window))
    added.setToolTip('Parley')
    return added
  }

  return ({ tray: isWanted, shownLanguage: language }: SettingsView) => {
    if (!isWanted) tray?.destroy()
    tray = isWanted ? (tray ?? add()) : undefined
    tray?.setContextMenu(
      Menu.buildFromTemplate([
        { label: fill(desktopText.show, language), click: () => bringForward(window) },
        { label: fill(commandText.newChat, language), click: newChat },
        { type: 'separator' },
        { label: fill(desktopText.quit, language), role: 'quit' },
      ]),
    )
  }
}

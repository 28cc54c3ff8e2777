import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { app, nativeTheme, screen, type BrowserWindow } from 'electron'
import { placeOnScreens, type Rectangle } from './window-place'

interface Memory {
  bounds?: Rectangle
  maximized?: boolean
  /** So that the first frame has the right colour before the settings are read. */
  dark?: boolean
}

const path = () => join(app.getPath('userData'), 'window.json')

function read(): Memory {
  try {
    const memory = JSON.parse(readFileSync(path(), 'utf8')) as Required<Memory>
    const { x, y, width, height } = memory.bounds
    return [x, y, width, height].every(Number.isInteger) ? memory : {}
  } catch {
    return {}
  }
}

export function recallWindow() {
  const { bounds, maximized = false, dark = nativeTheme.shouldUseDarkColors } = read()
  const others = screen.getAllDisplays().map(({ workArea }) => workArea)
  return { maximized, dark, bounds: placeOnScreens(bounds, [screen.getPrimaryDisplay().workArea, ...others]) }
}

/** Chromium remembers the zoom by itself. */
export function rememberWindow(window: BrowserWindow) {
  window.on('close', () => {
    const memory: Memory = {
      bounds: window.getNormalBounds(),
      maximized: window.isMaximized(),
      dark: nativeTheme.shouldUseDarkColors,
    }
    try {
      writeFileSync(path(), JSON.stringify(memory))
    } catch {
      // Forgetting the window's place is no reason not to quit.
    }
  })
}

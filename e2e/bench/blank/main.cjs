// The yardstick: a window with a textarea that appends streamed plain text once a frame.
const { join } = require('node:path')
const { app, BrowserWindow, Menu } = require('electron')

app.setPath('userData', process.env.PARLEY_HOME)
Menu.setApplicationMenu(null)
void app.whenReady().then(() => {
  const window = new BrowserWindow({
    x: 0,
    y: 0,
    width: 1024,
    height: 768,
    webPreferences: { spellcheck: false },
  })
  return window.loadFile(join(__dirname, 'index.html'), { hash: process.env.BENCH_MODEL })
})

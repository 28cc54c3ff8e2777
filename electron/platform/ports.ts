import { mkdirSync, mkdtempSync, rmdirSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { app, clipboard, dialog, shell } from 'electron'
import { version } from '../../package.json'
import { dataFolder } from '../config/data-folder'
import type { HostPorts } from '../host'
import type { UserFolder } from '../install/ports'
import { keychain } from './keychain'
import { createNetFetch } from './net-fetch'

/** Must run before the app is ready, so that Chromium keeps its own files in the data folder too. */
export function claimDataFolder(): string {
  app.setName('Parley')
  // Windows shows notifications only for the id that the installer registered: `appId` in electron-builder.yml.
  if (process.platform === 'win32') app.setAppUserModelId('app.parley.desktop')
  const home = dataFolder(process.env, app.getPath('appData'))
  app.setPath('userData', join(home, 'chromium'))
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 })
  } catch {
    // Whatever first writes there reports it, once there is a way to.
  }
  // Left alone, Chromium shows any server the first certificate that fits.
  app.on('select-client-certificate', (event, _contents, _url, _list, choose) => {
    event.preventDefault()
    choose()
  })
  return home
}

/** The error that keeps Chromium from making a file in its part of the data folder, if there is one. */
export function writeFault(): unknown {
  try {
    mkdirSync(app.getPath('userData'), { recursive: true })
    rmdirSync(mkdtempSync(join(app.getPath('userData'), 'probe-')))
    return undefined
  } catch (error) {
    return error
  }
}

export function restart() {
  // An AppImage or a portable build runs from a temporary folder, which is gone by then.
  const execPath = process.env.APPIMAGE ?? process.env.PORTABLE_EXECUTABLE_FILE
  app.relaunch(execPath ? { execPath, args: process.argv.slice(1) } : undefined)
  app.quit()
}

/** Never rejects: that would be logged in its turn. */
function logLine(home: string, line: string): Promise<void> {
  console.error(line)
  return import('../about/log-file').then(({ writeLog }) => writeLog(home, line)).catch(console.error)
}

/** Windows names no folder that was moved to a drive which is now away. */
function userFolder(name: UserFolder): string {
  try {
    return app.getPath(name)
  } catch {
    return join(app.getPath('home'), name)
  }
}

/** `programFolder` is where the built entries are. */
export function electronPorts(home: string, programFolder: string): HostPorts {
  return {
    home,
    version,
    bundledFolder: join(programFolder, 'servers').replace(/app\.asar(?=[\\/])/, 'app.asar.unpacked'),
    systemLanguage: app.getPreferredSystemLanguages()[0] ?? 'en',
    userFolder,
    keychain,
    async releaseFeed() {
      // Packaging writes it there, after the code is built.
      const manifest = await readFile(join(app.getAppPath(), 'package.json'), 'utf8')
      return (JSON.parse(manifest) as { releaseFeed?: string }).releaseFeed
    },
    createFetch: createNetFetch,
    openUrl: (url) => shell.openExternal(url),
    async chooseSavePath(name) {
      const { filePath } = await dialog.showSaveDialog({ defaultPath: join(userFolder('downloads'), name) })
      return filePath || undefined
    },
    chooseFolders: async () =>
      (
        await dialog.showOpenDialog({
          defaultPath: app.getPath('home'),
          properties: ['openDirectory', 'multiSelections'],
        })
      ).filePaths,
    async chooseOpenPath({ kind }) {
      const properties =
        kind === 'file' ? (['openFile'] as const) : (['openDirectory', 'createDirectory'] as const)
      const defaultPath = userFolder(kind === 'file' ? 'downloads' : 'documents')
      return (await dialog.showOpenDialog({ defaultPath, properties: [...properties] })).filePaths[0]
    },
    copyText: (text) => clipboard.writeText(text),
    showFile: (path) => shell.showItemInFolder(path),
    log: (line) => void logLine(home, line),
  }
}

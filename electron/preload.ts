import { contextBridge, ipcRenderer } from 'electron'
import type { Bridge } from '@shared/ipc/contract'
import type { Update } from '@shared/state'

const bridge: Bridge = {
  invoke: (name, input) => ipcRenderer.invoke('call', name, input),
  subscribe: (listener) => void ipcRenderer.on('update', (_event, update: Update) => listener(update)),
}

contextBridge.exposeInMainWorld('parley', bridge)

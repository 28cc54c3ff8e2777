import { contextBridge, ipcRenderer } from 'electron'
import type { Bridge } from '@shared/ipc/contract'

const bridge: Bridge = {
  invoke: (name, input) => ipcRenderer.invoke('call', name, input),
  subscribe: (listener) => void ipcRenderer.on('update', (_event, updates: string) => listener(updates)),
}

contextBridge.exposeInMainWorld('parley', bridge)

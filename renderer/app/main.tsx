import { createRoot } from 'react-dom/client'
import { App } from './app'
import { listenForShortcuts, runCommand } from './commands'
import { mirrorState } from './state'

listenForShortcuts()

const root = document.getElementById('root')
if (root) void mirrorState(runCommand).then(() => createRoot(root).render(<App />))

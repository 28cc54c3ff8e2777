import { createRoot } from 'react-dom/client'
import { App } from './app'
import { mirrorState } from './state'

const root = document.getElementById('root')
if (root) void mirrorState().then(() => createRoot(root).render(<App />))

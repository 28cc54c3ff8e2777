import { createRoot, type Root } from 'react-dom/client'
import { AFTER_CRASH } from '@shared/storage'
import { fill } from '@shared/text/phrase'
import { shellText } from '@shared/text/shell'
import { App } from './app'
import { call } from './bridge'
import { listenForShortcuts, runCommand } from './commands'
import { mirrorState, useApp } from './state'
import { showToast } from './toasts'

let hasStarted = false

async function showApp(root: Root) {
  await mirrorState(runCommand)
  hasStarted = true
  listenForShortcuts()
  root.render(<App />)
  if (location.hash !== AFTER_CRASH) return
  history.replaceState(null, '', location.pathname)
  showToast({ text: fill(shellText.reloaded, useApp.getState().settings.shownLanguage) })
}

/** Runs beside `showApp`, which waits for as long as the data cannot be opened. A repair may yet end in a problem. */
async function showObstacle(root: Root, waitsForRepair: boolean) {
  const obstacle = await call('start.obstacle', { waitsForRepair })
  if (!obstacle) return
  const { StartScreen } = await import('../features/recovery/start-screen')
  if (hasStarted) return
  useApp.setState({ settings: obstacle.settings })
  root.render(<StartScreen problem={obstacle.problem} />)
  if (!obstacle.problem) await showObstacle(root, true)
}

const element = document.getElementById('root')
if (element) {
  const root = createRoot(element)
  void showApp(root)
  void showObstacle(root, false)
}

import { commandFor, type CommandName } from '@shared/commands'
import { showWaiting } from '../features/approvals/waiting-button'
import { openChat, openNeighbour, openNewChat } from '../features/chat/chat-actions'
import { usePalette } from '../features/search/palette-state'
import { call } from './bridge'
import { goTo, usePlace } from './navigation'
import { useApp } from './state'
import { attempt } from './toasts'

export const isMac = navigator.platform.startsWith('Mac')

const openChatId = () => useApp.getState().openChatId

const commands: Record<CommandName, () => void> = {
  newChat: openNewChat,
  palette: () => usePalette.setState({ scope: 'everywhere' }),
  searchChats: () => usePalette.setState({ scope: 'everywhere' }),
  findInChat: () =>
    usePalette.setState({ scope: usePlace.getState().page === 'chat' ? 'chat' : 'everywhere' }),
  focusComposer: () => openChat(openChatId()),
  showWaiting,
  stopAnswer: () => attempt(call('chat.stop', openChatId())),
  nextChat: () => openNeighbour(1),
  previousChat: () => openNeighbour(-1),
  settings: () => goTo('settings'),
  showAbout: () => goTo('settings', 'about'),
}

export function runCommand(command: CommandName) {
  // Leaving the page would throw away what is typed in an open editor.
  if (!document.querySelector('dialog:modal')) commands[command]()
}

export function listenForShortcuts() {
  addEventListener('keydown', (event) => {
    const command = !event.defaultPrevented && !event.isComposing && commandFor(event, isMac)
    if (!command) return
    event.preventDefault()
    runCommand(command)
  })
}

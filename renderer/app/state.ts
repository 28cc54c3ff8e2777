import { create } from 'zustand'
import type { CommandName } from '@shared/commands'
import { reduce } from '@shared/reducer'
import type { AppState, Update } from '@shared/state'
import { call } from './bridge'

/** The main process's state. Nothing is drawn before the first snapshot has filled it. */
export const useApp = create(() => ({}) as AppState)

/** Resolves with the first snapshot. */
export function mirrorState(onCommand: (command: CommandName) => void): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>()
  let last: number | undefined
  const sync = () => void call('app.sync')

  function apply(update: Update) {
    if ('snapshot' in update) {
      useApp.setState(update.snapshot, true)
      last = update.number
      resolve()
    } else if (last === update.number - 1) {
      useApp.setState((state) => reduce(state, update.event), true)
      last = update.number
      if (update.event.type === 'command') onCommand(update.event.command)
    } else if (last !== undefined) {
      last = undefined
      sync()
    }
  }

  window.parley.subscribe((updates) => (JSON.parse(updates) as Update[]).forEach(apply))
  sync()
  return promise
}

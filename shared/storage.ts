import type { Problem } from './problem'
import type { SettingsView } from './settings'

/** What became of a damaged database. */
export interface Repair {
  keptAt: string
  /** How many were rescued. */
  chats: number
  messages: number
}

/** What stands between the person and safely kept chats. */
export interface StorageState {
  /** Why something on screen has not been written yet. */
  unsaved?: Problem
  /** Found since the start. The next start repairs it. */
  damage?: Problem
  /** Until the person dismisses it. */
  repair?: Repair
}

/** Why the window has no app to show. Without a problem, the database is being repaired. */
export interface Obstacle {
  problem?: Problem
  settings: SettingsView
}

/** Ends the address of a window that was loaded again after a crash. */
export const AFTER_CRASH = '#after-crash'

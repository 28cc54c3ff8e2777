import type { KeyboardEvent } from 'react'

/** The key code of a keystroke that an input method has taken, also just after its composition ends. */
const IME_KEY = 229

export const isForInputMethod = (event: KeyboardEvent) =>
  event.nativeEvent.isComposing || event.keyCode === IME_KEY

/** The key was pressed for the page, and not to pick or drop an input method's candidate. */
export const isKey = (event: KeyboardEvent, key: 'Enter' | 'Escape') =>
  event.key === key && !isForInputMethod(event)

/** For a list under a text field, which keeps Home and End for itself. */
export const arrowSteps: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 }

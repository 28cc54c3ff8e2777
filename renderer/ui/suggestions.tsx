import { useId, useState, type KeyboardEvent, type ReactNode } from 'react'
import { keepInView } from './focus'
import { arrowSteps, isForInputMethod } from './keys'

export interface Suggestion {
  key: string
  content: ReactNode
  pick(): void
}

/**
 * A list under the control of a text field, which keeps the focus. Enter takes only a row that is highlighted:
 * one reached by arrow since `query` changed or, if `isSure`, the first.
 */
export function useSuggestions(rows: Suggestion[], query: string, isSure: boolean, dismiss: () => void) {
  const id = useId()
  const [moved, setMoved] = useState<{ query: string; key?: string }>()
  const reached = moved?.query === query ? rows.findIndex(({ key }) => key === moved.key) : -1
  const active = reached < 0 && isSure && rows.length > 0 ? 0 : reached

  /** Says whether the key was the list's. */
  function takeKey(event: KeyboardEvent): boolean {
    if (!rows.length || isForInputMethod(event) || event.shiftKey) return false
    const step = arrowSteps[event.key]
    const row = rows[active]
    if (step) setMoved({ query, key: rows.at((row ? active + step : Math.min(step, 0)) % rows.length)?.key })
    else if (event.key === 'Escape') dismiss()
    else if (row && (event.key === 'Enter' || event.key === 'Tab')) row.pick()
    else return false
    event.preventDefault()
    return true
  }

  return {
    takeKey,
    list: { id, rows, active },
    control: {
      'aria-autocomplete': 'list',
      'aria-controls': rows.length ? id : undefined,
      'aria-activedescendant': active < 0 ? undefined : `${id}-${active}`,
    } as const,
  }
}

export function SuggestionList({
  id,
  rows,
  active,
  label,
}: ReturnType<typeof useSuggestions>['list'] & { label: string }) {
  if (!rows.length) return null
  return (
    <div
      id={id}
      role="listbox"
      aria-label={label}
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
      className="max-h-52 overflow-y-auto"
    >
      {rows.map(({ key, content, pick }, index) => (
        <div
          key={key}
          id={`${id}-${index}`}
          ref={index === active ? keepInView : undefined}
          role="option"
          aria-selected={index === active}
          onClick={pick}
          className="flex h-7.5 items-center gap-2 rounded-md px-2 whitespace-nowrap hover:bg-hover aria-selected:bg-accent-soft"
        >
          {content}
        </div>
      ))}
    </div>
  )
}

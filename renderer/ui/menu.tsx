import type { LucideIcon } from 'lucide-react'
import type { KeyboardEvent } from 'react'

export interface MenuItem {
  label: string
  icon?: LucideIcon
  /** Shown after the label, in a lighter colour. */
  aside?: string
  isDanger?: boolean
  run(): void
}

const steps: Record<string, (at: number) => number> = {
  ArrowDown: (at) => at + 1,
  ArrowUp: (at) => at - 1,
  Home: () => 0,
  End: () => -1,
}

/** Where a navigation key leads in a list that wraps around. Nothing for any other key. */
export function stepFor(key: string, at: number, count: number): number | undefined {
  const next = steps[key]?.(at)
  return next === undefined ? undefined : (next + count) % count
}

function focusFirst(menu: HTMLElement | null) {
  // A popover's content is drawn just before it opens.
  requestAnimationFrame(() => menu?.querySelector('button')?.focus())
}

/** The content of a popover. */
export function Menu({ label, items, close }: { label: string; items: MenuItem[]; close(): void }) {
  function onKeyDown(event: KeyboardEvent) {
    const buttons = [...event.currentTarget.querySelectorAll('button')]
    const next = stepFor(event.key, buttons.indexOf(event.target as HTMLButtonElement), buttons.length)
    if (next === undefined && event.key !== 'Tab') return
    event.preventDefault()
    if (next === undefined) close()
    else buttons[next]?.focus()
  }

  return (
    <div
      ref={focusFirst}
      role="menu"
      aria-label={label}
      onKeyDown={onKeyDown}
      className="flex max-w-80 flex-col text-sm"
    >
      {items.map(({ icon: Icon, ...item }, index) => (
        <button
          key={index}
          role="menuitem"
          tabIndex={-1}
          onClick={() => {
            close()
            item.run()
          }}
          className={`flex h-7.5 shrink-0 items-center gap-2 rounded-md px-2 text-left -outline-offset-2 hover:bg-hover ${item.isDanger ? 'text-bad' : ''}`}
        >
          {Icon && <Icon aria-hidden className="opacity-75" />}
          <span className="flex-1 truncate">{item.label}</span>
          {item.aside && <span className="max-w-24 truncate text-xs text-muted">{item.aside}</span>}
        </button>
      ))}
    </div>
  )
}

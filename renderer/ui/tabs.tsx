import type { KeyboardEvent } from 'react'

interface TabsProps<Name> {
  tabs: { name: Name; label: string }[]
  current: Name
  onChange(name: Name): void
}

const steps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 }

export function Tabs<Name extends string>({ tabs, current, onChange }: TabsProps<Name>) {
  function move({ key, currentTarget }: KeyboardEvent<HTMLElement>) {
    const step = steps[key]
    if (!step) return
    const index = (tabs.findIndex(({ name }) => name === current) + step + tabs.length) % tabs.length
    const next = currentTarget.children[index] as HTMLElement
    next.focus()
    next.click()
  }

  return (
    <div role="tablist" onKeyDown={move} className="flex shrink-0 overflow-x-auto border-b">
      {tabs.map(({ name, label }) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          onClick={() => onChange(name)}
          className="h-8 rounded-t-md border-b-2 px-2 border-transparent font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink"
        >
          {label}
        </button>
      ))}
    </div>
  )
}

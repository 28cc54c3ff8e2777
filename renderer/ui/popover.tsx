import { useId, useState, type ComponentProps, type ReactNode } from 'react'
import { Button } from './button'

interface PopoverProps {
  button: ComponentProps<typeof Button>
  /** Which way it opens, where there is room. */
  side?: 'above' | 'below'
  children(close: () => void): ReactNode
}

export function Popover({ button, side = 'below', children }: PopoverProps) {
  const id = useId()
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <Button popoverTarget={id} {...button} />
      <div
        id={id}
        popover="auto"
        onBeforeToggle={(event) => event.target === event.currentTarget && setOpen(event.newState === 'open')}
        style={{
          positionArea: side === 'above' ? 'top span-right' : 'bottom span-right',
          positionTryFallbacks: 'flip-inline, flip-block, flip-block flip-inline',
        }}
        className="card inset-auto my-1 max-h-96 min-w-44 overflow-y-auto p-1 text-ink shadow-float"
      >
        {isOpen && children(() => document.getElementById(id)?.hidePopover())}
      </div>
    </>
  )
}

import { LoaderCircle, type LucideIcon } from 'lucide-react'
import type { ComponentProps } from 'react'
import { handsFocusOn } from './focus'

const looks = {
  primary: 'bg-accent text-on-accent enabled:hover:brightness-110',
  plain: 'border border-edge bg-raised enabled:hover:bg-sunken',
  quiet: 'text-muted enabled:hover:bg-hover enabled:hover:text-ink',
  danger: 'border border-edge bg-raised text-bad enabled:hover:bg-bad-soft',
}

interface ButtonProps extends ComponentProps<'button'> {
  look?: keyof typeof looks
  icon?: LucideIcon
  busy?: boolean
}

export function Spinner() {
  // Steps keep a spinner from costing a frame sixty times a second.
  return <LoaderCircle aria-hidden className="animate-[spin_1s_steps(10)_infinite]" />
}

export function Button({
  look = 'plain',
  icon: Icon,
  busy,
  className = '',
  children,
  ...props
}: ButtonProps) {
  return (
    <button
      type="button"
      ref={handsFocusOn}
      {...props}
      // A button that is really disabled would drop the focus.
      {...(busy && { 'aria-disabled': true, onClick: (event) => event.preventDefault() })}
      className={`inline-flex h-7.5 shrink-0 items-center justify-center gap-1.5 rounded-md px-2.5 font-medium whitespace-nowrap disabled:opacity-55 aria-disabled:opacity-55 ${looks[look]} ${className}`}
    >
      {busy ? <Spinner /> : Icon && <Icon aria-hidden />}
      {children}
    </button>
  )
}

export function IconButton({
  label,
  look = 'quiet',
  className = '',
  ...props
}: ButtonProps & { label: string }) {
  return (
    <Button aria-label={label} title={label} look={look} className={`w-7.5 px-0! ${className}`} {...props} />
  )
}

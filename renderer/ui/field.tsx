import { useId, type ComponentProps, type ReactNode } from 'react'

/** What a control needs to be named and described by its field. */
export interface ControlProps {
  id: string
  'aria-describedby'?: string
  'aria-invalid'?: boolean
}

interface FieldProps {
  label: string
  hint?: ReactNode
  error?: string
  required?: boolean
  className?: string
  children(control: ControlProps): ReactNode
}

export function Field({ label, hint, error, required, className = '', children }: FieldProps) {
  const id = useId()
  return (
    <div className={`flex min-w-0 flex-col gap-1 ${className}`}>
      <div className="font-medium wrap-anywhere">
        <label htmlFor={id}>{label}</label>
        {required && <RequiredMark />}
      </div>
      {children({
        id,
        'aria-describedby': hint || error ? `${id}-note` : undefined,
        'aria-invalid': Boolean(error),
      })}
      <FieldNote id={`${id}-note`} hint={hint} error={error} />
    </div>
  )
}

export function RequiredMark() {
  return (
    <span aria-hidden className="ml-0.5 text-bad">
      *
    </span>
  )
}

export function FieldNote({ id, hint, error }: { id?: string; hint?: ReactNode; error?: string }) {
  if (!hint && !error) return null
  return (
    <div id={id} className="text-xs wrap-anywhere">
      {hint && <p className="text-muted">{hint}</p>}
      {error && (
        <p role="alert" className="text-bad">
          {error}
        </p>
      )}
    </div>
  )
}

type WithText<Tag extends 'input' | 'textarea' | 'select'> = ComponentProps<Tag> & {
  onText?(text: string): void
}

export function Input({ onText, className = '', ...props }: WithText<'input'>) {
  return (
    <input
      onChange={(event) => onText?.(event.target.value)}
      className={`control h-8 ${className}`}
      {...props}
    />
  )
}

/** Grows with its text, up to a `max-h-*` class. */
export function TextArea({ onText, className = '', ...props }: WithText<'textarea'>) {
  return (
    <textarea
      onChange={(event) => onText?.(event.target.value)}
      className={`control field-sizing-content shrink-0 resize-none ${className}`}
      {...props}
    />
  )
}

export function Select({ onText, className = '', ...props }: WithText<'select'>) {
  return (
    <select
      onChange={(event) => onText?.(event.target.value)}
      className={`control h-8 py-0 ${className}`}
      {...props}
    />
  )
}

interface SwitchProps {
  label: string
  checked: boolean
  onChange(checked: boolean): void
}

export function Switch({ label, checked, onChange }: SwitchProps) {
  return (
    <button
      type="button"
      role="switch"
      aria-label={label}
      aria-checked={checked}
      onClick={() => onChange(!checked)}
      className="group flex h-4.5 w-8 shrink-0 items-center rounded-full bg-edge px-0.5 aria-checked:bg-accent"
    >
      <span className="size-3.5 rounded-full bg-on-accent transition-transform group-aria-checked:translate-x-3.5" />
    </button>
  )
}

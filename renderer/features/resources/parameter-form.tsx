import { useEffect, useId, useState, type ReactNode } from 'react'
import type { CatalogItem, Parameter } from '@shared/catalog'
import { resourcesText } from '@shared/text/resources'
import { call } from '../../app/bridge'
import { useText } from '../../app/text'
import { Field, Input } from '../../ui/field'
import { SuggestionList, useSuggestions } from '../../ui/suggestions'

const TYPING_PAUSE = 150

export type Values = Record<string, string>

interface FormProps {
  server: string
  item: CatalogItem
  values: Values
  onChange(values: Values): void
}

function ParameterField({ server, item, values, onChange, parameter }: FormProps & { parameter: Parameter }) {
  const t = useText(resourcesText)
  const { name, description, required } = parameter
  const value = Object.hasOwn(values, name) ? (values[name] ?? '') : ''
  const [isOpen, setOpen] = useState(false)
  const [offered, setOffered] = useState<string[]>([])
  const anchor = `--${useId().replace(/\W/g, '')}`

  useEffect(() => {
    const { kind, id } = item
    if (!isOpen || kind === 'resource') return undefined
    let isCurrent = true
    // Suggestions are a convenience, so a server that fails to give any is no obstacle.
    const ask = () => call('catalog.complete', { server, kind, id, name, values }).catch(() => [])
    const timer = setTimeout(() => void ask().then((found) => isCurrent && setOffered(found)), TYPING_PAUSE)
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [isOpen, server, item, name, values])

  function change(text: string, keepsOpen: boolean) {
    // An empty field is left out, so that the server's default applies.
    onChange(Object.fromEntries(Object.entries({ ...values, [name]: text }).filter(([, given]) => given)))
    setOpen(keepsOpen)
  }

  const rows = (isOpen ? offered.filter((text) => text !== value) : []).map((text) => ({
    key: text,
    content: <span className="truncate">{text}</span>,
    pick: () => change(text, false),
  }))
  const { takeKey, list, control } = useSuggestions(rows, value, false, () => setOpen(false))
  const isFirst = parameter === item.parameters[0]

  return (
    <Field label={name} hint={description} required={required}>
      {(field) => (
        <>
          <Input
            {...field}
            {...control}
            role="combobox"
            aria-expanded={rows.length > 0}
            required={required}
            autoFocus={isFirst}
            value={value}
            style={{ anchorName: anchor }}
            onText={(text) => change(text, true)}
            onFocus={() => setOpen(true)}
            onBlur={() => setOpen(false)}
            onKeyDown={takeKey}
          />
          <div
            style={{
              positionAnchor: anchor,
              positionArea: 'bottom span-right',
              positionTryFallbacks: 'flip-block',
            }}
            className="card fixed z-40 my-1 max-w-80 min-w-44 p-1 shadow-float empty:hidden"
          >
            <SuggestionList {...list} label={t('suggestions')} />
          </div>
        </>
      )}
    </Field>
  )
}

/** The fields of a template or a prompt, with the server's suggestions. `children` holds the buttons. */
export function ParameterForm({
  onSubmit,
  children,
  ...form
}: FormProps & { onSubmit(): void; children: ReactNode }) {
  return (
    <form
      className="flex flex-col gap-2.5"
      onSubmit={(event) => {
        event.preventDefault()
        onSubmit()
      }}
    >
      <div className="grid grid-cols-[repeat(auto-fit,minmax(14rem,1fr))] gap-2.5 empty:hidden">
        {form.item.parameters.map((parameter, index) => (
          <ParameterField key={index} {...form} parameter={parameter} />
        ))}
      </div>
      <div className="flex flex-wrap items-center gap-2">{children}</div>
    </form>
  )
}

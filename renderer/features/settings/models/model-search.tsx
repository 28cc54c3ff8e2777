import { Check, RefreshCw } from 'lucide-react'
import { useId, useState, type KeyboardEvent, type ReactNode } from 'react'
import { modelsText } from '@shared/text/models'
import { useText } from '../../../app/text'
import { IconButton } from '../../../ui/button'
import { Field, Input } from '../../../ui/field'
import { keepInView } from '../../../ui/focus'
import { arrowSteps, isForInputMethod } from '../../../ui/keys'
import type { Probe } from './use-probes'

const MOST_SHOWN = 100

interface ModelSearchProps {
  label: string
  text: string
  chosen: string[]
  listing: Probe<string[]>
  onText(text: string): void
  onPick(model: string): void
  /** Enter, with no row marked. */
  onEnter?(): void
  /** A button beside the text. */
  children?: ReactNode
}

/** One box both searches the provider's list and takes a name that is not on it. */
export function ModelSearch({ label, text, chosen, listing, children, ...on }: ModelSearchProps) {
  const t = useText(modelsText)
  const listId = useId()
  const [marked, setMarked] = useState<string>()
  const words = text.toLowerCase().split(/\s+/)
  const matches = listing.value?.filter((model) => words.every((word) => model.toLowerCase().includes(word)))
  const shown = matches?.slice(0, MOST_SHOWN) ?? []
  const markedAt = shown.indexOf(marked ?? '')

  function onKeyDown(event: KeyboardEvent) {
    if (isForInputMethod(event)) return
    const step = arrowSteps[event.key]
    if (step) {
      const next = Math.min(Math.max(markedAt + step, 0), shown.length - 1)
      setMarked(shown[next])
      keepInView(document.getElementById(`${listId}-${next}`))
    } else if (event.key !== 'Enter') return
    else if (marked && markedAt >= 0) {
      on.onPick(marked)
      if (!on.onEnter) setMarked(undefined)
    } else if (on.onEnter) on.onEnter()
    else return
    event.preventDefault()
  }

  return (
    <Field label={label}>
      {(control) => (
        <>
          <div className="flex items-center gap-1">
            <Input
              {...control}
              role="combobox"
              aria-expanded={shown.length > 0}
              aria-controls={listId}
              aria-activedescendant={markedAt < 0 ? undefined : `${listId}-${markedAt}`}
              spellCheck={false}
              placeholder={t('modelPlaceholder')}
              value={text}
              onText={(next) => {
                setMarked(undefined)
                on.onText(next)
              }}
              onKeyDown={onKeyDown}
            />
            {children}
            <IconButton
              look="plain"
              icon={RefreshCw}
              label={t('fetchModels')}
              busy={listing.busy}
              onClick={listing.run}
            />
          </div>
          {shown.length > 0 && (
            <ul
              id={listId}
              role="listbox"
              aria-label={t('offered')}
              tabIndex={-1}
              className="card max-h-[max(6.25rem,17vh)] overflow-y-auto p-1"
            >
              {shown.map((model, index) => (
                <li
                  key={model}
                  id={`${listId}-${index}`}
                  role="option"
                  aria-selected={chosen.includes(model)}
                  onMouseDown={(event) => event.preventDefault()}
                  onClick={() => on.onPick(model)}
                  className={`flex h-6.5 cursor-default items-center justify-between gap-2 rounded px-1.5 aria-selected:text-link ${index === markedAt ? 'bg-accent-soft' : 'hover:bg-hover'}`}
                >
                  <span className="truncate">{model}</span>
                  {chosen.includes(model) && <Check aria-hidden />}
                </li>
              ))}
            </ul>
          )}
          {matches && (matches.length > MOST_SHOWN || !matches.length) && (
            <p className="text-xs text-muted">
              {matches.length ? t('moreMatches', { count: matches.length - MOST_SHOWN }) : t('noMatch')}
            </p>
          )}
        </>
      )}
    </Field>
  )
}

import { Search } from 'lucide-react'
import { memo, useId, useState, type KeyboardEvent } from 'react'
import { flushSync } from 'react-dom'
import { MOST_HITS, patternOf } from '@shared/search'
import { commandText, paletteText } from '@shared/text/commands'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { keepInView } from '../../ui/focus'
import { arrowSteps, isForInputMethod } from '../../ui/keys'
import { usePaletteItems, type Item } from './palette-items'
import { usePalette } from './palette-state'

const close = () => usePalette.setState({ scope: undefined })

function show(dialog: HTMLDialogElement | null) {
  dialog?.showModal()
  dialog?.querySelector('input')?.select()
  return () => dialog?.close()
}

function choose(item: Item | undefined) {
  if (!item) return
  // Closed first, or closing would take the focus back from where the item puts it.
  flushSync(close)
  item.run()
}

const Marked = memo(function Marked({ text, terms }: { text: string; terms: string[] }) {
  return text.split(patternOf(terms)).map((piece, index) =>
    index % 2 ? (
      <mark key={index} className="bg-transparent font-semibold text-link">
        {piece}
      </mark>
    ) : (
      piece
    ),
  )
})

export function Palette() {
  const [t, command] = [useText(paletteText), useText(commandText)]
  const id = useId()
  const { scope, query } = usePalette()
  const openChatId = useApp((state) => state.openChatId)
  const { items, terms, isSettled } = usePaletteItems(query, scope === 'chat' ? openChatId : undefined)
  const [chosen, setChosen] = useState(0)
  const active = Math.min(chosen, items.length - 1)
  const groups = Map.groupBy(items.entries(), ([, { group }]) => group)

  function onKeyDown(event: KeyboardEvent) {
    const step = arrowSteps[event.key]
    if (isForInputMethod(event) || (!step && event.key !== 'Enter')) return
    event.preventDefault()
    if (step) setChosen((active + step + items.length) % Math.max(1, items.length))
    else if (isSettled || items[active]?.group !== 'messages') choose(items[active])
  }

  return (
    <dialog
      ref={show}
      aria-label={command('palette')}
      closedby="any"
      onCancel={close}
      className="mx-auto mt-14 max-h-[min(32rem,calc(100vh-6rem))] w-150 max-w-[calc(100vw-3rem)] flex-col rounded-xl border bg-page text-ink shadow-float backdrop:bg-veil open:flex"
    >
      <div className="flex shrink-0 items-center gap-2 border-b px-3">
        <Search aria-hidden className="text-muted" />
        <input
          role="combobox"
          aria-label={command(scope === 'chat' ? 'findInChat' : 'palette')}
          aria-expanded={items.length > 0}
          aria-controls={id}
          aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
          placeholder={t(scope === 'chat' ? 'chatPlaceholder' : 'everywherePlaceholder')}
          maxLength={1000}
          value={query}
          onChange={(event) => {
            usePalette.setState({ query: event.target.value })
            setChosen(0)
          }}
          onKeyDown={onKeyDown}
          className="h-11 min-w-0 flex-1 text-base outline-none"
        />
        <label className="flex items-center gap-1.5 text-xs text-muted">
          <input
            type="checkbox"
            checked={scope === 'chat'}
            onChange={(event) => usePalette.setState({ scope: event.target.checked ? 'chat' : 'everywhere' })}
          />
          {t('thisChat')}
        </label>
      </div>
      <div
        id={id}
        role="listbox"
        aria-label={t('results')}
        aria-busy={!isSettled}
        hidden={!items.length}
        className="min-h-0 overflow-y-auto p-1.5"
      >
        {[...groups].map(([group, entries]) => (
          <div key={group} role="group" aria-label={t(group)}>
            <p aria-hidden className="px-2 pt-1.5 pb-1 text-xs font-medium text-muted">
              {t(group)}
            </p>
            {entries.map(([index, item]) => (
              <div
                key={index}
                id={`${id}-${index}`}
                ref={index === active ? keepInView : undefined}
                role="option"
                aria-selected={index === active}
                onClick={() => choose(item)}
                className={`flex scroll-my-8 rounded-md px-2 py-1.5 select-none hover:bg-hover aria-selected:bg-accent-soft ${group === 'messages' ? 'flex-col [contain-intrinsic-block-size:auto_36px] [content-visibility:auto]' : 'items-center justify-between gap-3'}`}
              >
                <span className="truncate">
                  <Marked text={item.label} terms={item.foundBy ?? terms} />
                </span>
                <span className="shrink-0 truncate text-xs text-muted">{item.aside}</span>
              </div>
            ))}
          </div>
        ))}
      </div>
      {!items.length && (
        <p role="status" className="p-4 text-muted">
          {t(terms.length && isSettled ? 'nothing' : 'hint')}
        </p>
      )}
      {groups.get('messages')?.length === MOST_HITS && (
        <p className="border-t px-3.5 py-2 text-xs text-muted">{t('newest', { count: MOST_HITS })}</p>
      )}
    </dialog>
  )
}

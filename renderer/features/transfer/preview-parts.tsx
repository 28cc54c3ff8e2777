import type { ReactNode } from 'react'
import { leftOutText, transferText } from '@shared/text/transfer'
import type { LeftOut, Offer, TransferPreview } from '@shared/transfer'
import { useLanguage, useText } from '../../app/text'
import { joinFacts } from '../../ui/format'
import { CodeBox, Revealed } from '../../ui/revealed'

export function Group({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="flex flex-col gap-1.5">
      <div className="flex flex-wrap items-baseline gap-x-2">
        <h3 className="font-semibold">{title}</h3>
        {hint && <p className="text-xs text-muted">{hint}</p>}
      </div>
      {children}
    </section>
  )
}

export function Names({ names, className = '' }: { names: string[]; className?: string }) {
  const text = joinFacts(names)
  return (
    <p title={text} className={`line-clamp-2 text-muted wrap-anywhere ${className}`}>
      {text}
    </p>
  )
}

export function Counts({ chats, messages }: TransferPreview) {
  const t = useText(transferText)
  const language = useLanguage()
  const counts = { ...chats, messages }
  return (
    <dl className="grid grid-cols-4 gap-2">
      {(['added', 'extended', 'unchanged', 'messages'] as const).map((name) => (
        <div key={name} className="card px-3 py-2">
          <dt className="text-xs text-muted">{t(name)}</dt>
          <dd className="text-lg font-semibold tabular-nums">{counts[name].toLocaleString(language)}</dd>
        </div>
      ))}
    </dl>
  )
}

interface OffersProps {
  offers: Offer[]
  chosen: string[]
  onChange(chosen: string[]): void
}

export function Offers({ offers, chosen, onChange }: OffersProps) {
  const t = useText(transferText)
  return (
    <ul className="flex flex-col gap-1.5">
      {offers.map(({ name, lines, sends }) => (
        <li key={name} className="grid grid-cols-[10rem_1fr] items-start gap-x-2">
          <label className="flex items-center gap-2 py-1.5 font-medium wrap-anywhere">
            <input
              type="checkbox"
              checked={chosen.includes(name)}
              onChange={({ target }) =>
                onChange(target.checked ? [...chosen, name] : chosen.filter((other) => other !== name))
              }
            />
            <span>
              <Revealed text={name} />
            </span>
          </label>
          <CodeBox className="">
            <Revealed text={lines.join('\n')} />
          </CodeBox>
          {sends.length > 0 && (
            <p className="col-start-2 text-xs text-warn wrap-anywhere">
              {t('sends', { names: sends.join(', ') })}
            </p>
          )}
        </li>
      ))}
    </ul>
  )
}

export function LeftOutList({ items }: { items: LeftOut[] }) {
  const t = useText(leftOutText)
  const language = useLanguage()
  return (
    <ul className="card divide-y">
      {items.map(({ kind, count, names }) => (
        <li key={kind} className="px-3 py-1.5">
          <p className="flex justify-between gap-3">
            {t(kind)}
            <span className="text-muted tabular-nums">{count.toLocaleString(language)}</span>
          </p>
          <Names names={names} className="text-xs" />
        </li>
      ))}
    </ul>
  )
}

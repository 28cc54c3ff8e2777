import { useState } from 'react'
import { builtInText } from '@shared/text/built-in'
import { call } from '../../../../app/bridge'
import { goTo } from '../../../../app/navigation'
import { useApp } from '../../../../app/state'
import { useText } from '../../../../app/text'
import { attempt } from '../../../../app/toasts'
import { Button } from '../../../../ui/button'
import { Revealed } from '../../../../ui/revealed'
import { badgeFor, ServerBadge } from '../../server-controls'
import { builtIns, commandOf, newEntry, type BuiltIn } from './built-ins'
import { SetupDialog, type Subject } from './setup-dialog'

function AddedRow({ builtIn, name, entry, onChange }: Subject & { builtIn: BuiltIn; onChange(): void }) {
  const t = useText(builtInText)
  const server = useApp(({ servers }) => servers.find((candidate) => candidate.name === name))
  const summary = builtIn.summary?.(entry, t) ?? ''
  return (
    <li aria-label={name} className="flex min-h-9 items-center gap-2 border-t pr-3 pl-14">
      <button
        onClick={() => goTo('servers', name)}
        className="max-w-1/3 shrink-0 truncate font-medium text-link hover:underline"
      >
        <Revealed text={name} />
      </button>
      <span title={summary} className="min-w-0 flex-1 truncate text-xs text-muted">
        <Revealed text={summary} />
      </span>
      {server && <ServerBadge kind={badgeFor(server)} />}
      {builtIn.Fields && (
        <Button look="quiet" onClick={onChange}>
          {t('change')}
        </Button>
      )}
    </li>
  )
}

function Card({ builtIn }: { builtIn: BuiltIn }) {
  const t = useText(builtInText)
  const config = useApp((state) => state.config)
  const [subject, setSubject] = useState<Subject>()
  const { id, icon: Icon, Fields, isRepeatable } = builtIn
  const added = Object.entries(config.entries).flatMap(([name, entry]) =>
    entry.transport === 'stdio' && entry.command === commandOf(builtIn) ? [{ name, entry }] : [],
  )

  function add() {
    const fresh = newEntry(builtIn, config)
    if (Fields) setSubject({ ...fresh, isNew: true })
    else attempt(call('servers.save', fresh))
  }

  return (
    <section aria-label={t(id)} className="card">
      <div className="flex items-center gap-3 px-3 py-2.5">
        <div className="grid size-8 shrink-0 place-items-center rounded-lg bg-accent-soft text-link">
          <Icon aria-hidden />
        </div>
        <div className="min-w-0 flex-1">
          <h2 className="font-medium">{t(id)}</h2>
          <p className="text-xs text-muted">{t(`${id}About`)}</p>
        </div>
        {(isRepeatable || !added.length) && (
          <Button onClick={add}>{t(added.length ? 'addAnother' : Fields ? 'setUp' : 'add')}</Button>
        )}
      </div>
      <ul className="empty:hidden">
        {added.map((one) => (
          <AddedRow key={one.name} builtIn={builtIn} {...one} onChange={() => setSubject(one)} />
        ))}
      </ul>
      {subject && <SetupDialog builtIn={builtIn} subject={subject} onClose={() => setSubject(undefined)} />}
    </section>
  )
}

export function BuiltInTab() {
  const t = useText(builtInText)
  return (
    <>
      <p className="text-muted">{t('intro')}</p>
      {builtIns.map((builtIn) => (
        <Card key={builtIn.id} builtIn={builtIn} />
      ))}
    </>
  )
}

import { Radar } from 'lucide-react'
import { useState } from 'react'
import type { LocalServer } from '@shared/ipc/providers'
import { modelsText } from '@shared/text/models'
import { call } from '../../../app/bridge'
import { useText } from '../../../app/text'
import { Button } from '../../../ui/button'
import { Note, ProblemNote } from '../../../ui/problem-note'
import { useAction } from '../../../ui/use-action'
import { presetById } from './draft'

/** A button, and below it across its grid what it found. */
export function LocalSearch({ onUse }: { onUse(server: LocalServer): void }) {
  const t = useText(modelsText)
  const [found, setFound] = useState<LocalServer[]>()
  const { run, busy, problem } = useAction()
  return (
    <>
      <Button
        icon={Radar}
        busy={busy}
        className="h-8"
        onClick={() => run(() => call('providers.findLocal').then(setFound))}
      >
        {t('findLocal')}
      </Button>
      <div aria-live="polite" className="col-span-full flex flex-col gap-1 empty:hidden">
        {problem && <ProblemNote problem={problem} />}
        {found?.length === 0 && <Note tone="neutral">{t('noneLocal')}</Note>}
        {found?.map((server) => (
          <div key={server.preset} className="card flex items-center gap-3 py-1 pr-1 pl-3 text-muted">
            <span className="min-w-0 flex-1 truncate">{server.baseUrl}</span>
            {t('localModels', { count: server.models.length })}
            <Button
              className="text-ink"
              onClick={() => {
                setFound(undefined)
                onUse(server)
              }}
            >
              {t('useLocal', { name: presetById(server.preset)?.name[0] ?? server.preset })}
            </Button>
          </div>
        ))}
      </div>
    </>
  )
}

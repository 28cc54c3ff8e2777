import { DatabaseZap } from 'lucide-react'
import type { Problem } from '@shared/problem'
import { recoveryText } from '@shared/text/recovery'
import { useAppearance } from '../../app/appearance'
import { call } from '../../app/bridge'
import { useText } from '../../app/text'
import { Button, Spinner } from '../../ui/button'
import { EmptyState } from '../../ui/page'
import { ProblemNote } from '../../ui/problem-note'

/** Stands in for the app while the database is repaired, or for good if there is a `problem`. */
export function StartScreen({ problem }: { problem?: Problem }) {
  const t = useText(recoveryText)
  useAppearance()
  return (
    <main className="flex h-screen">
      {problem ? (
        <div className="m-auto flex w-full max-w-lg flex-col gap-3 p-6">
          <h1 className="text-lg font-semibold">{t('cannotStart')}</h1>
          <ProblemNote problem={problem} />
          <div className="flex justify-end gap-2">
            <Button onClick={() => window.close()}>{t('quit')}</Button>
            <Button autoFocus look="primary" onClick={() => void call('start.again')}>
              {t('tryAgain')}
            </Button>
          </div>
        </div>
      ) : (
        <EmptyState icon={DatabaseZap} title={t('repairing')} hint={t('repairingHint')}>
          <Spinner />
        </EmptyState>
      )}
    </main>
  )
}

import { ExternalLink } from 'lucide-react'
import { aboutText } from '@shared/text/about'
import { useText } from '../../app/text'
import { Button } from '../../ui/button'
import { ProblemNote } from '../../ui/problem-note'
import { PreferenceSwitch } from './preferences'
import { checkForUpdate, openRelease, useUpdateCheck } from './updates'

export function UpdateFields({ host }: { host: string }) {
  const t = useText(aboutText)
  const check = useUpdateCheck()
  return (
    <>
      <PreferenceSwitch name="checkUpdates" label={t('checkDaily')} hint={t('checkHint', { host })} />
      <div className="flex flex-wrap items-center gap-2">
        <Button busy={check.kind === 'checking'} onClick={() => void checkForUpdate()}>
          {t('checkNow')}
        </Button>
        <span aria-live="polite">
          {check.kind === 'latest' && t('latest')}
          {check.kind === 'newer' && t('newer', { version: check.release.version })}
        </span>
        {check.kind === 'newer' && (
          <Button look="primary" icon={ExternalLink} onClick={() => openRelease(check.release)}>
            {t('openRelease')}
          </Button>
        )}
      </div>
      {check.kind === 'failed' && <ProblemNote problem={check.problem} />}
    </>
  )
}

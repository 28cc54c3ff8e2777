import { CircleCheck } from 'lucide-react'
import { modelsText } from '@shared/text/models'
import { useText } from '../../../app/text'
import { Button } from '../../../ui/button'
import { formatDuration } from '../../../ui/format'
import type { useTest } from './use-probes'

export function TestButton({ test, disabled }: { test: ReturnType<typeof useTest>; disabled: boolean }) {
  const t = useText(modelsText)
  const { value } = test
  return (
    <>
      <Button busy={test.busy} disabled={disabled} onClick={test.run}>
        {t('test')}
      </Button>
      <p aria-live="polite" className="flex min-w-0 flex-1 items-center gap-1.5 text-good">
        {value && (
          <>
            <CircleCheck aria-hidden />
            <span className="truncate">
              {t('testWorks', { model: value.model, time: formatDuration(value.duration) })}
            </span>
          </>
        )}
      </p>
    </>
  )
}

import { PackagePlus } from 'lucide-react'
import { useRef } from 'react'
import { installText } from '@shared/text/install'
import { useText } from '../../app/text'
import { Button } from '../../ui/button'
import { EmptyState } from '../../ui/page'
import { InstalledList } from './installed-list'
import { beginInstall } from './installing'

export function BundlesTab() {
  const t = useText(installText)
  const picker = useRef<HTMLInputElement>(null)
  return (
    <>
      <div className="rounded-lg border border-dashed border-edge">
        <EmptyState icon={PackagePlus} title={t('bundlesTitle')} hint={t('bundlesHint')}>
          <Button look="primary" onClick={() => picker.current?.click()}>
            {t('chooseBundle')}
          </Button>
        </EmptyState>
      </div>
      <input
        ref={picker}
        hidden
        type="file"
        accept=".mcpb,.dxt"
        onChange={({ target }) => {
          const file = target.files?.[0]
          if (file) void beginInstall(file)
          // Otherwise the same file could not be chosen twice.
          target.value = ''
        }}
      />
      <InstalledList only={({ isBundle }) => isBundle} />
    </>
  )
}

import { PackagePlus } from 'lucide-react'
import { useRef } from 'react'
import { installText } from '@shared/text/install'
import { useText } from '../../app/text'
import { Button } from '../../ui/button'
import { FileInput } from '../../ui/file-input'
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
      <FileInput ref={picker} accept=".mcpb,.dxt" onFiles={([file]) => file && void beginInstall(file)} />
      <InstalledList only={({ isBundle }) => isBundle} />
    </>
  )
}

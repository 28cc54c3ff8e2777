import { ArrowLeft } from 'lucide-react'
import { Activity, type ComponentType } from 'react'
import { serversText } from '@shared/text/servers'
import { goTo } from '../../../app/navigation'
import { useText } from '../../../app/text'
import { IconButton } from '../../../ui/button'
import { later } from '../../../ui/later'
import { PageBody, PageHeader } from '../../../ui/page'
import { Tabs } from '../../../ui/tabs'
import { browse } from './browsing'

const BuiltInTab = later(async () => (await import('./built-in/built-in-tab')).BuiltInTab)
const RegistryTab = later(async () => (await import('../../install/registry-tab')).RegistryTab)
const BundlesTab = later(async () => (await import('../../install/bundles-tab')).BundlesTab)

const tabs: { name: keyof typeof serversText; Panel: ComponentType }[] = [
  { name: 'builtIn', Panel: BuiltInTab },
  { name: 'registry', Panel: RegistryTab },
  { name: 'bundles', Panel: BundlesTab },
]

export function BrowsePane({ tab }: { tab: string }) {
  const t = useText(serversText)
  const back = <IconButton icon={ArrowLeft} label={t('allServers')} onClick={() => goTo('servers')} />
  return (
    <>
      <PageHeader title={t('browse')}>
        <div className="order-first -ml-2 flex">{back}</div>
      </PageHeader>
      <PageBody>
        <div className="-mt-2 flex flex-col gap-3">
          <Tabs tabs={tabs.map(({ name }) => ({ name, label: t(name) }))} current={tab} onChange={browse} />
          {tabs.map(({ name, Panel }) => (
            // A hidden tab keeps what was typed in it, and its effects, such as requests, do not run.
            <Activity key={name} mode={name === tab ? 'visible' : 'hidden'}>
              <div role="tabpanel" aria-label={t(name)} className="flex flex-col gap-3">
                <Panel />
              </div>
            </Activity>
          ))}
        </div>
      </PageBody>
    </>
  )
}

import type { GrantView } from '@shared/permission'
import { permissionText } from '@shared/text/records'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useLanguage, useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Badge } from '../../ui/badge'
import { Button } from '../../ui/button'
import { formatTime } from '../../ui/format'
import { PageBody, PageHeader, Section } from '../../ui/page'
import { Revealed } from '../../ui/revealed'
import { ChangeList } from './change-list'
import { ServerPolicyCard } from './server-policy-card'
import { useRecords } from './use-records'

const readPermissions = () => call('permissions.list')

const IN_SIGHT_ONLY = '[contain-intrinsic-block-size:auto_2.25rem] [content-visibility:auto]'

function GrantRow({ grant, title = '' }: { grant: GrantView; title?: string }) {
  const t = useText(permissionText)
  const language = useLanguage()
  const { id, server, tool, chatId, changes, createdAt } = grant
  return (
    <li aria-label={`${server}: ${tool}`} className={`flex flex-col gap-1.5 px-3 py-2 ${IN_SIGHT_ONLY}`}>
      <div className="flex items-center gap-2">
        <div className="min-w-0 flex-1">
          <p className="wrap-anywhere">
            <span className="mr-2 text-muted">{server}</span>
            <span className="font-mono text-xs font-semibold">
              <Revealed text={tool} />
            </span>
          </p>
          <p className="truncate text-xs text-muted">
            {chatId ? t('inChat', { title }) : t('always')} · {formatTime(createdAt, language)}
          </p>
        </div>
        {changes.length > 0 && <Badge tone="warn">{t('suspended')}</Badge>}
        <Button onClick={() => attempt(call('permissions.revoke', id))}>{t('revoke')}</Button>
      </div>
      {changes.length > 0 && (
        <details>
          <summary className="text-xs text-link">{t('whatChanged')}</summary>
          <div className="mt-1 flex flex-col gap-2">
            <ChangeList changes={changes} />
          </div>
        </details>
      )}
    </li>
  )
}

export function PermissionsPage() {
  const t = useText(permissionText)
  const records = useRecords(readPermissions)
  const chats = useApp((state) => state.chats)
  const titles = new Map<string | null, string>(chats.map(({ id, title }) => [id, title]))
  const none = (text: string) => <p className="card px-3 py-2.5 text-muted">{text}</p>
  return (
    <>
      <PageHeader title={t('title')} />
      {records && (
        <PageBody>
          <Section title={t('tools')} hint={t('toolsHint')}>
            {records.grants.length ? (
              <ul className="card divide-y">
                {records.grants.map((grant) => (
                  <GrantRow key={grant.id} grant={grant} title={titles.get(grant.chatId)} />
                ))}
              </ul>
            ) : (
              none(t('noGrants'))
            )}
          </Section>
          <Section title={t('servers')} hint={t('serversHint')}>
            {records.policies.map((policy) => (
              <ServerPolicyCard key={policy.server} policy={policy} />
            ))}
            {!records.policies.length && none(t('noServers'))}
          </Section>
        </PageBody>
      )}
    </>
  )
}

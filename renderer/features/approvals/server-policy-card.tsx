import { useState } from 'react'
import type { SamplingPolicy, ServerPolicyView, Spending } from '@shared/permission'
import { permissionText } from '@shared/text/records'
import { parseTypedNumber } from '@shared/typed-number'
import { call } from '../../app/bridge'
import { useLanguage, useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Badge } from '../../ui/badge'
import { Button } from '../../ui/button'
import { CommittedField } from '../../ui/committed-field'
import { Field, Select, Switch } from '../../ui/field'
import { joinFacts } from '../../ui/format'
import { ChangeList } from './change-list'

const FIRST_BUDGET: Spending = { requests: 20, tokens: 50_000 }

export function ServerPolicyCard({ policy }: { policy: ServerPolicyView }) {
  const t = useText(permissionText)
  const language = useLanguage()
  const { server, changes, muted, today, total } = policy
  // Shown at once, since the records come back a moment later and a second edit must build on the first.
  const [sampling, setSampling] = useState(policy.sampling)

  function save(next: SamplingPolicy) {
    setSampling(next)
    attempt(call('permissions.setSampling', { server, policy: next }))
  }
  const counts = ({ requests, tokens }: Spending) => ({
    requests: requests.toLocaleString(language),
    tokens: tokens.toLocaleString(language),
  })

  return (
    <div role="group" aria-label={server} className="card flex flex-col gap-2.5 p-3">
      <div className="flex items-center gap-2">
        <h3 className="min-w-0 flex-1 truncate font-semibold">{server}</h3>
        {changes.length > 0 && <Badge tone="warn">{t('suspended')}</Badge>}
        <span aria-hidden className="text-muted">
          {t('muted')}
        </span>
        <Switch
          label={t('muted')}
          checked={muted}
          onChange={(on) => attempt(call('permissions.setMuted', { server, muted: on }))}
        />
      </div>
      <div className="grid grid-cols-[3fr_2fr_2fr] gap-3">
        <Field label={t('sampling')}>
          {(control) => (
            <Select
              {...control}
              value={sampling.kind}
              onText={(kind) =>
                save(kind === 'ask' || kind === 'deny' ? { kind } : { kind: 'allow', budget: FIRST_BUDGET })
              }
            >
              {(['ask', 'allow', 'deny'] as const).map((kind) => (
                <option key={kind} value={kind}>
                  {t(kind)}
                </option>
              ))}
            </Select>
          )}
        </Field>
        {sampling.kind === 'allow' &&
          (['requests', 'tokens'] as const).map((limit) => (
            <CommittedField
              key={limit}
              label={t(limit)}
              value={String(sampling.budget[limit])}
              commit={(text) => {
                const count = parseTypedNumber(text) ?? 0
                if (!Number.isSafeInteger(count) || count < 1) return t('wholeNumber')
                save({ kind: 'allow', budget: { ...sampling.budget, [limit]: count } })
                return undefined
              }}
            />
          ))}
      </div>
      {changes.length > 0 && (
        <>
          <ChangeList changes={changes} />
          <Button className="self-start" onClick={() => save(sampling)}>
            {t('renew')}
          </Button>
        </>
      )}
      <p className="text-xs text-muted">
        {joinFacts([sampling.kind === 'allow' && t('today', counts(today)), t('total', counts(total))])}
      </p>
    </div>
  )
}

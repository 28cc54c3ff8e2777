import { ChevronRight, Download, ScrollText } from 'lucide-react'
import { useCallback, useState } from 'react'
import { auditKinds, auditOutcomes, type AuditRecord } from '@shared/audit'
import type { AuditFilter } from '@shared/ipc/approvals'
import { auditText } from '@shared/text/records'
import { call } from '../../app/bridge'
import { useLanguage, useText } from '../../app/text'
import { attempt, showToast } from '../../app/toasts'
import { Badge, type Tone } from '../../ui/badge'
import { Button } from '../../ui/button'
import { Input, Select } from '../../ui/field'
import { formatTime } from '../../ui/format'
import { EmptyState, PageHeader } from '../../ui/page'
import { AuditDetails } from './audit-record'
import { useRecords } from './use-records'

const PAGE = 100

const outcomeTones: Partial<Record<AuditRecord['outcome'], Tone>> = {
  done: 'good',
  error: 'bad',
  refused: 'bad',
  running: 'accent',
  waiting: 'warn',
  unknown: 'warn',
}

function Row({ record }: { record: AuditRecord }) {
  const t = useText(auditText)
  const language = useLanguage()
  const [isOpen, setOpen] = useState(false)
  const { at, kind, server, tool, decidedBy, outcome } = record
  return (
    <li>
      <button
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="flex h-9 w-full items-center gap-2.5 px-3 text-left -outline-offset-2 hover:bg-hover"
      >
        <ChevronRight aria-hidden className={`text-muted ${isOpen ? 'rotate-90' : ''}`} />
        <time className="shrink-0 text-xs text-muted tabular-nums">{formatTime(at, language)}</time>
        <span className="w-17 shrink-0 text-xs text-muted">{t(kind)}</span>
        <span className="flex min-w-0 flex-1 items-baseline gap-2">
          <span className="max-w-1/2 shrink-0 truncate text-muted">{server}</span>
          <span className="truncate font-mono text-xs font-semibold">{tool}</span>
        </span>
        <span className="shrink-0 text-xs text-muted">{decidedBy && t(decidedBy)}</span>
        <span className="flex w-21 shrink-0 justify-end">
          <Badge tone={outcomeTones[outcome]}>{t(outcome)}</Badge>
        </span>
      </button>
      {isOpen && (
        <div className="pr-3 pb-3 pl-9.5">
          <AuditDetails record={record} />
        </div>
      )}
    </li>
  )
}

export function AuditPage() {
  const t = useText(auditText)
  const [filter, setFilter] = useState<AuditFilter>({})
  const [limit, setLimit] = useState(PAGE)
  const found = useRecords(useCallback(() => call('audit.list', { filter, limit }), [filter, limit]))

  async function save(format: 'jsonl' | 'csv') {
    const path = await call('audit.export', { filter, format })
    if (path) showToast({ text: t('exported', { path }) })
  }

  const choice = (
    key: 'kind' | 'server' | 'outcome',
    any: string,
    options: [value: string, label: string][],
  ) => (
    <Select
      aria-label={t(key)}
      value={filter[key] ?? ''}
      onText={(value) => setFilter({ ...filter, [key]: value || undefined })}
    >
      <option value="">{any}</option>
      {options.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </Select>
  )

  return (
    <>
      <PageHeader title={t('title')}>
        <Button icon={Download} disabled={!found?.records.length} onClick={() => attempt(save('jsonl'))}>
          {t('exportJsonl')}
        </Button>
        <Button icon={Download} disabled={!found?.records.length} onClick={() => attempt(save('csv'))}>
          {t('exportCsv')}
        </Button>
      </PageHeader>
      {found?.servers.length === 0 && (
        <EmptyState icon={ScrollText} title={t('emptyTitle')} hint={t('emptyHint')} />
      )}
      {found && found.servers.length > 0 && (
        <>
          <div className="grid grid-cols-[3fr_2fr_2fr_2fr] gap-2 border-b p-3">
            <Input
              type="search"
              aria-label={t('search')}
              placeholder={t('search')}
              value={filter.text ?? ''}
              onText={(text) => setFilter({ ...filter, text })}
            />
            {choice(
              'kind',
              t('anyKind'),
              auditKinds.map((kind) => [kind, t(kind)]),
            )}
            {choice(
              'server',
              t('anyServer'),
              found.servers.map((server) => [server, server]),
            )}
            {choice(
              'outcome',
              t('anyOutcome'),
              auditOutcomes.map((outcome) => [outcome, t(outcome)]),
            )}
          </div>
          <div className="min-h-0 flex-1 overflow-y-auto">
            <ul aria-label={t('title')} className="divide-y">
              {found.records.map((record) => (
                <Row key={record.id} record={record} />
              ))}
            </ul>
            {!found.records.length && <p className="p-4 text-muted">{t('noMatch')}</p>}
            {found.records.length === limit && (
              <Button className="m-3" onClick={() => setLimit(limit * 2)}>
                {t('more')}
              </Button>
            )}
          </div>
        </>
      )}
    </>
  )
}

import { Folder, FolderPlus, X } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { LOG_LEVELS } from '@shared/catalog'
import { toProblem, type Problem } from '@shared/problem'
import { offers, type ServerView } from '@shared/server'
import type { ServerOptions } from '@shared/settings'
import { providerRunText } from '@shared/text/provider-run'
import { serverOptionsText } from '@shared/text/server-options'
import { call } from '../../../app/bridge'
import { useApp } from '../../../app/state'
import { useText } from '../../../app/text'
import { attempt } from '../../../app/toasts'
import { Button, IconButton } from '../../../ui/button'
import { Select, Switch } from '../../../ui/field'
import { Note, ProblemNote } from '../../../ui/problem-note'

const IDLE_MINUTES = [1, 5, 15, 60]

function Option({ label, hint, children }: { label: string; hint: string; children: ReactNode }) {
  return (
    <div className="flex items-center gap-4 px-3 py-2">
      <div className="min-w-0 flex-1">
        <h3 className="font-medium">{label}</h3>
        <p className="text-xs text-muted">{hint}</p>
      </div>
      {children}
    </div>
  )
}

function ProviderRunOption({ server, set }: { server: ServerView; set(options: ServerOptions): void }) {
  const t = useText(providerRunText)
  const { name, options, state } = server
  const entry = useApp(({ config }) => config.entries[name])
  const [{ address, problem }, setFound] = useState<{ address?: string; problem?: Problem }>({})
  useEffect(() => {
    let isCurrent = true
    void call('servers.providerAddress', name)
      .then(
        (found) => ({ address: found }),
        (error: unknown) => ({ problem: toProblem(error) }),
      )
      .then((found) => isCurrent && setFound(found))
    return () => void (isCurrent = false)
  }, [name, entry, state.kind])
  const chosen = options?.runByProvider

  return (
    <div className="card">
      <Option label={t('option')} hint={t('optionHint')}>
        {address && (
          <Switch
            label={t('option')}
            checked={chosen === address}
            onChange={(on) => set({ runByProvider: on ? address : undefined })}
          />
        )}
      </Option>
      <div className="flex flex-col gap-1.5 px-3 pb-2.5 text-xs empty:hidden">
        {problem && <ProblemNote tone="neutral" problem={problem} />}
        {address && (
          <>
            {chosen && chosen !== address && (
              <ProblemNote tone="warn" problem={{ code: 'provider-run-moved' }} />
            )}
            <p>
              {t('tokenGoes')} <code className="wrap-anywhere">{address}</code>
            </p>
            <p className="text-muted">{t('approvals')}</p>
          </>
        )}
      </div>
    </div>
  )
}

export function OptionsTab({ server }: { server: ServerView }) {
  const t = useText(serverOptionsText)
  const saved = useApp(({ settings }) => settings.servers?.[server.name])
  const { roots = [], logLevel, startOnUse = false, idleMinutes } = server.options ?? {}
  const save = (options: ServerOptions) => call('servers.setOptions', { server: server.name, options })
  const set = (options: ServerOptions) => attempt(save(options))

  async function addFolders() {
    const chosen = await call('servers.chooseFolders')
    if (chosen.length) await save({ roots: [...new Set([...roots, ...chosen])] })
  }

  return (
    <>
      {saved && !server.options && Object.keys(saved).some((key) => key !== 'launch') && (
        <Note
          tone="warn"
          actions={<Button onClick={() => set({ ...saved, runByProvider: undefined })}>{t('adopt')}</Button>}
        >
          <p>{t('otherSetup')}</p>
          {saved.roots?.map((path) => (
            <code key={path} className="text-xs">
              {path}
            </code>
          ))}
        </Note>
      )}
      <div className="card">
        <Option label={t('roots')} hint={t('rootsHint')}>
          <Button icon={FolderPlus} onClick={() => attempt(addFolders())}>
            {t('addFolder')}
          </Button>
        </Option>
        {roots.map((path) => (
          <div key={path} className="flex items-center gap-2 border-t py-0.5 pr-1.5 pl-3">
            <Folder aria-hidden className="text-muted" />
            <code className="flex-1 text-xs wrap-anywhere">{path}</code>
            <IconButton
              icon={X}
              label={t('removeFolder', { path })}
              onClick={() => set({ roots: roots.filter((other) => other !== path) })}
            />
          </div>
        ))}
      </div>
      <div className="card divide-y">
        <Option label={t('startOnUse')} hint={t('startOnUseHint')}>
          <Switch
            label={t('startOnUse')}
            checked={startOnUse}
            onChange={(on) => set({ startOnUse: on || undefined })}
          />
        </Option>
        <Option label={t('idle')} hint={t('idleHint')}>
          <Select
            aria-label={t('idle')}
            className="w-36!"
            value={idleMinutes ?? ''}
            onText={(text) => set({ idleMinutes: Number(text) || undefined })}
          >
            <option value="">{t('never')}</option>
            {[...new Set([...IDLE_MINUTES, idleMinutes ?? 1])].map((count) => (
              <option key={count} value={count}>
                {t('afterMinutes', { count })}
              </option>
            ))}
          </Select>
        </Option>
        {offers(server, 'logging') && (
          <Option label={t('logLevel')} hint={t('logLevelHint')}>
            <Select
              aria-label={t('logLevel')}
              className="w-36!"
              value={logLevel ?? ''}
              onText={(text) => set({ logLevel: LOG_LEVELS.find((level) => level === text) })}
            >
              <option value="">{t('byDefault')}</option>
              {LOG_LEVELS.map((level) => (
                <option key={level}>{level}</option>
              ))}
            </Select>
          </Option>
        )}
      </div>
      <ProviderRunOption key={server.name} server={server} set={set} />
    </>
  )
}

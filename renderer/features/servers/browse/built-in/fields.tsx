import { Database, FolderPlus, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { searchProviderIds } from '@shared/built-in'
import { builtInText } from '@shared/text/built-in'
import { commonText } from '@shared/text/common'
import { call } from '../../../../app/bridge'
import { useText } from '../../../../app/text'
import { Button, IconButton } from '../../../../ui/button'
import { Field, FieldNote, Input, Select, Switch } from '../../../../ui/field'
import { ProblemNote } from '../../../../ui/problem-note'
import { Revealed } from '../../../../ui/revealed'
import { useAction } from '../../../../ui/use-action'
import { hasFlag, pathsOf, providerOf, withFlag, withPaths, type FieldsProps, type Flag } from './setup'

const flagNames = { '--read-only': 'readOnly', '--allow-private': 'allowPrivate' } as const

function FlagSwitch({ flag, setup, onChange }: FieldsProps & { flag: Flag }) {
  const t = useText(builtInText)
  const name = flagNames[flag]
  return (
    <div className="flex items-center gap-4">
      <div className="flex-1">
        <p className="font-medium">{t(name)}</p>
        <FieldNote hint={t(`${name}Hint`)} />
      </div>
      <Switch
        label={t(name)}
        checked={hasFlag(setup, flag)}
        onChange={(isOn) => onChange(withFlag(setup, flag, isOn))}
      />
    </div>
  )
}

function PathRow({ path, children }: { path: string; children?: ReactNode }) {
  return (
    <div className="flex min-h-8 items-center rounded-md bg-hover pl-2.5">
      <code className="min-w-0 flex-1 py-1 pr-2 text-xs wrap-anywhere">
        <Revealed text={path} />
      </code>
      {children}
    </div>
  )
}

export function FilesFields({ setup, onChange }: FieldsProps) {
  const t = useText(builtInText)
  const { problem, run } = useAction()
  const folders = pathsOf(setup)
  const set = (paths: string[]) => onChange(withPaths(setup, paths))
  const choose = () => run(async () => set([...folders, ...(await call('servers.chooseFolders'))]))
  return (
    <>
      <div role="group" aria-label={t('folders')} className="flex flex-col gap-1.5">
        {folders.map((path, index) => (
          <PathRow key={path} path={path}>
            <IconButton
              icon={X}
              label={t('removeFolder', { path })}
              onClick={() => set(folders.toSpliced(index, 1))}
            />
          </PathRow>
        ))}
        <Button data-autofocus icon={FolderPlus} className="self-start" onClick={choose}>
          {t('chooseFolders')}
        </Button>
        <FieldNote hint={t('foldersHint')} />
        {problem && <ProblemNote problem={problem} />}
      </div>
      <FlagSwitch flag="--read-only" setup={setup} onChange={onChange} />
    </>
  )
}

export function SqliteFields({ setup, onChange }: FieldsProps) {
  const t = useText(builtInText)
  const { problem, run } = useAction()
  const [file] = pathsOf(setup)
  async function choose() {
    const chosen = await call('builtIn.chooseDatabase')
    if (chosen) onChange(withPaths(setup, [chosen]))
  }
  return (
    <>
      <div role="group" aria-label={t('database')} className="flex flex-col gap-1.5">
        {file && <PathRow path={file} />}
        <Button data-autofocus icon={Database} className="self-start" onClick={() => run(choose)}>
          {t('chooseDatabase')}
        </Button>
        {problem && <ProblemNote problem={problem} />}
      </div>
      <FlagSwitch flag="--read-only" setup={setup} onChange={onChange} />
    </>
  )
}

export const FetchFields = (props: FieldsProps) => <FlagSwitch flag="--allow-private" {...props} />

export function SearchFields({ setup, onChange }: FieldsProps) {
  const t = useText(builtInText)
  const common = useText(commonText)
  const [saved] = useState(setup)
  const provider = providerOf(setup)
  const { SEARCH_URL: address = '', SEARCH_API_KEY: key = '' } = setup.env ?? {}
  const savedKey = (provider === providerOf(saved) && saved.env?.SEARCH_API_KEY) || ''
  const set = (name: string, text: string) => onChange({ ...setup, env: { ...setup.env, [name]: text } })

  function choose(id: string) {
    // One provider's key must never go to another.
    const { SEARCH_URL: _address, SEARCH_API_KEY: _key, ...env } = setup.env ?? {}
    onChange(id === providerOf(saved) ? saved : { args: [id], env })
  }

  return (
    <>
      <Field label={t('provider')}>
        {(control) => (
          <Select {...control} data-autofocus value={provider ?? ''} onText={choose}>
            {!provider && <option />}
            {searchProviderIds.map((id) => (
              <option key={id} value={id}>
                {t(id)}
              </option>
            ))}
          </Select>
        )}
      </Field>
      {provider && (
        <Field label={t(provider === 'searxng' ? 'address' : 'key')} hint={t(`${provider}Hint`)}>
          {(control) =>
            provider === 'searxng' ? (
              <Input
                {...control}
                spellCheck={false}
                value={address}
                onText={(text) => set('SEARCH_URL', text.trim())}
              />
            ) : (
              <Input
                {...control}
                type="password"
                placeholder={savedKey && common('keptSecret')}
                value={key === savedKey ? '' : key}
                onText={(text) => set('SEARCH_API_KEY', text.trim() || savedKey)}
              />
            )
          }
        </Field>
      )}
    </>
  )
}

import { useId, useState } from 'react'
import { isLocal, parseAddress } from '@shared/request-url'
import { commonText } from '@shared/text/common'
import { transferText } from '@shared/text/transfer'
import { SHORTEST_PASSPHRASE, type BackupView } from '@shared/transfer'
import { call } from '../../app/bridge'
import { storingSecrets } from '../../app/secret-storage'
import { useText, type Translate } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button } from '../../ui/button'
import { Field, FieldNote, Input, Select } from '../../ui/field'
import { Modal } from '../../ui/modal'
import { ProblemNote } from '../../ui/problem-note'
import { useAction } from '../../ui/use-action'

const INTERVALS = [0, 1, 24, 168] as const
const KEEPS = [3, 10, 30, 100]

export function describeInterval(hours: number, t: Translate<typeof transferText>): string {
  const known = INTERVALS.find((interval) => interval === hours)
  return known === undefined ? t('everyHours', { hours }) : t(`every${known}`)
}

export function BackupDialog({ view, onClose }: { view: BackupView; onClose(): void }) {
  const t = useText(transferText)
  const common = useText(commonText)
  const formId = useId()
  const { busy, problem, run } = useAction()
  const [isChecked, setChecked] = useState(false)
  const [hasSecrets, setHasSecrets] = useState(view.hasPassphrase)
  const [draft, setDraft] = useState({
    ...{ kind: 'none', path: '', url: '', user: '', password: '', passphrase: '', repeat: '' },
    ...view.place,
    everyHours: String(view.everyHours),
    keep: String(view.keep),
  })
  const { kind, path, url, user, password, passphrase, repeat } = draft
  const bind = (name: keyof typeof draft) => ({
    value: draft[name],
    onText: (text: string) => setDraft((before) => ({ ...before, [name]: text })),
  })

  const address = parseAddress(url)
  const savedAddress = view.place?.kind === 'webdav' ? parseAddress(view.place.url) : undefined
  const keepsPassword = view.hasPassword && address?.origin === savedAddress?.origin
  const isShort = passphrase ? passphrase.length < SHORTEST_PASSPHRASE : !view.hasPassphrase

  async function save() {
    setChecked(true)
    if (hasSecrets && (isShort || passphrase !== repeat)) return
    const place = kind === 'folder' ? ({ kind, path } as const) : ({ kind: 'webdav', url, user } as const)
    const settings = {
      place: kind === 'none' ? undefined : place,
      everyHours: Number(draft.everyHours),
      keep: Number(draft.keep),
      password: (kind === 'webdav' && password) || undefined,
      passphrase: hasSecrets ? passphrase || undefined : '',
    }
    await storingSecrets(() => call('backup.save', settings))
    onClose()
  }

  const choices = (
    name: 'everyHours' | 'keep',
    usual: readonly number[],
    label: (value: number) => string,
  ) => (
    <Field label={t(name === 'keep' ? 'keep' : 'schedule')}>
      {(control) => (
        <Select {...control} {...bind(name)}>
          {[...new Set([...usual, view[name]])].map((value) => (
            <option key={value} value={value}>
              {label(value)}
            </option>
          ))}
        </Select>
      )}
    </Field>
  )

  const secret = (name: 'password' | 'passphrase' | 'repeat', isKept: boolean, error?: string | false) => (
    <Field label={t(name)} error={(isChecked && error) || undefined}>
      {(control) => (
        <Input
          {...control}
          {...bind(name)}
          type="password"
          placeholder={isKept ? common('keptSecret') : undefined}
        />
      )}
    </Field>
  )

  const footer = (
    <>
      <Button onClick={onClose}>{common('cancel')}</Button>
      <Button look="primary" type="submit" form={formId} busy={busy}>
        {common('save')}
      </Button>
    </>
  )

  return (
    <Modal title={t('settingsTitle')} onClose={onClose} footer={footer}>
      {problem && <ProblemNote problem={problem} />}
      <form
        id={formId}
        className="grid grid-cols-2 gap-3"
        onSubmit={(event) => {
          event.preventDefault()
          run(save)
        }}
      >
        <Field label={t('place')} className="col-span-2">
          {(control) => (
            <Select data-autofocus {...control} {...bind('kind')}>
              {(['none', 'folder', 'webdav'] as const).map((name) => (
                <option key={name} value={name}>
                  {t(name)}
                </option>
              ))}
            </Select>
          )}
        </Field>
        {kind === 'folder' && (
          <Field label={t('folder')} className="col-span-2">
            {(control) => (
              <div className="flex items-center gap-2">
                <Input {...control} {...bind('path')} />
                <Button
                  onClick={() =>
                    attempt(
                      call('backup.chooseFolder').then((chosen) => chosen && bind('path').onText(chosen)),
                    )
                  }
                >
                  {t('browse')}
                </Button>
              </div>
            )}
          </Field>
        )}
        {kind === 'webdav' && (
          <>
            <Field
              label={t('url')}
              className="col-span-2"
              hint={address?.protocol === 'http:' && !isLocal(address) && t('unencrypted')}
            >
              {(control) => (
                <Input {...control} {...bind('url')} placeholder="https://example.com/dav/Parley/" />
              )}
            </Field>
            <Field label={t('user')}>{(control) => <Input {...control} {...bind('user')} />}</Field>
            {secret('password', keepsPassword)}
          </>
        )}
        {kind !== 'none' && choices('everyHours', INTERVALS, (hours) => describeInterval(hours, t))}
        {kind !== 'none' && choices('keep', KEEPS, String)}
        <div className="col-span-2">
          <label className="flex items-center gap-2 font-medium">
            <input type="checkbox" checked={hasSecrets} onChange={() => setHasSecrets(!hasSecrets)} />
            {t('includeSecrets')}
          </label>
          {hasSecrets && <FieldNote hint={t('passphraseHint')} />}
        </div>
        {hasSecrets &&
          secret('passphrase', view.hasPassphrase, isShort && t('tooShort', { count: SHORTEST_PASSPHRASE }))}
        {hasSecrets && secret('repeat', false, passphrase !== repeat && t('differs'))}
      </form>
    </Modal>
  )
}

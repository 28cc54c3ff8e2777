import { useEffect, useState, type ReactNode } from 'react'
import { serverFormText } from '@shared/text/server-form'
import { transportText } from '@shared/text/servers'
import { call } from '../../../app/bridge'
import { useText } from '../../../app/text'
import { attempt } from '../../../app/toasts'
import { Button } from '../../../ui/button'
import { Field, FieldNote, Input, Select } from '../../../ui/field'
import { RowList } from '../../../ui/row-list'
import { withWords, type Draft, type Pair } from './draft'
import { ValueInput } from './value-input'

interface FieldsProps {
  draft: Draft
  change(patch: Partial<Draft>): void
  errorAt(place: string): string | undefined
}

type TextName =
  | 'clientId'
  | 'clientSecret'
  | 'scopes'
  | 'callbackPort'
  | 'clientMetadataUrl'
  | 'command'
  | 'url'
  | 'cwd'
  | 'envFile'
  | 'startTimeout'
  | 'callTimeout'

function TextField({
  field,
  placeholder,
  draft,
  change,
  errorAt,
}: FieldsProps & { field: TextName; placeholder?: string }) {
  const t = useText(serverFormText)
  return (
    <Field label={t(field)} error={errorAt(field)} className="flex-1">
      {(control) => (
        <ValueInput
          {...control}
          placeholder={placeholder}
          value={draft[field]}
          onText={(text) => change({ [field]: text })}
        />
      )}
    </Field>
  )
}

type ChoiceName = 'kind' | 'grantType' | 'transport' | 'protocol'

function ChoiceField<Name extends ChoiceName>(
  props: FieldsProps & { field: Name; options: Record<Draft[Name], string> },
) {
  const { field, options, draft, change } = props
  const t = useText(serverFormText)
  return (
    <Field label={t(field)} className="w-52">
      {(control) => (
        <Select {...control} value={draft[field]} onText={(text) => change({ [field]: text })}>
          {Object.entries<string>(options).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </Select>
      )}
    </Field>
  )
}

function Group({ label, hint, children }: { label: string; hint: string; children: ReactNode }) {
  return (
    <div role="group" aria-label={label} className="flex flex-col gap-1">
      <p className="font-medium">
        {label}
        <span className="ml-2 text-xs font-normal text-muted">{hint}</span>
      </p>
      {children}
    </div>
  )
}

function PairRows({ field, draft, change, errorAt }: FieldsProps & { field: 'env' | 'headers' }) {
  const t = useText(serverFormText)
  return (
    <Group label={t(field)} hint={t('secretsHint')}>
      <RowList<Pair>
        rows={draft[field]}
        blank={['', '']}
        addLabel={t(`${field}Add`)}
        removeLabel={(number) => t(`${field}Remove`, { number })}
        onChange={(rows) => change({ [field]: rows })}
      >
        {([name, value], set, index, isNew) => (
          <>
            <div className="grid grid-cols-[2fr_3fr] gap-1.5">
              <Input
                autoFocus={isNew}
                aria-label={t(`${field}Name`, { number: index + 1 })}
                aria-invalid={Boolean(errorAt(`${field}.${index}`))}
                placeholder={t('name')}
                spellCheck={false}
                className="font-mono"
                value={name}
                onText={(text) => set([text, value])}
              />
              <ValueInput
                aria-label={t(`${field}Value`, { number: index + 1 })}
                aria-invalid={Boolean(errorAt(`${field}.${index}`))}
                placeholder={t('value')}
                value={value}
                onText={(text) => set([name, text])}
              />
            </div>
            <FieldNote error={errorAt(`${field}.${index}`)} />
          </>
        )}
      </RowList>
    </Group>
  )
}

function SplitOffer({ draft, change }: FieldsProps) {
  const t = useText(serverFormText)
  const { command } = draft
  const [split, setSplit] = useState({ command: '', words: [] as string[] })
  useEffect(
    () => attempt(call('servers.splitCommand', command).then((words) => setSplit({ command, words }))),
    [command],
  )
  if (split.words.length < 2) return null
  return (
    <div className="flex items-center gap-2 rounded-lg bg-accent-soft py-1.5 pr-1.5 pl-3">
      <p className="flex-1">{t('splitOffer')}</p>
      <Button onClick={() => split.command === command && change(withWords(draft, split.words))}>
        {t('split')}
      </Button>
    </div>
  )
}

function LocalFields(props: FieldsProps) {
  const t = useText(serverFormText)
  return (
    <>
      <TextField {...props} field="command" placeholder="npx" />
      <SplitOffer {...props} />
      <Group label={t('arguments')} hint={t('argumentsHint')}>
        <RowList
          rows={props.draft.args}
          blank=""
          addLabel={t('addArgument')}
          removeLabel={(number) => t('removeArgument', { number })}
          onChange={(args) => props.change({ args })}
        >
          {(value, set, index, isNew) => (
            <ValueInput
              autoFocus={isNew}
              aria-label={t('argument', { number: index + 1 })}
              value={value}
              onText={set}
            />
          )}
        </RowList>
      </Group>
      <PairRows {...props} field="env" />
    </>
  )
}

function SignInFields(props: FieldsProps) {
  const { clientId, scopes, grantType, callbackPort, clientMetadataUrl } = props.draft
  const t = useText(serverFormText)
  const [isSet] = useState(Boolean(clientId || scopes || grantType || callbackPort || clientMetadataUrl))
  return (
    <details open={isSet}>
      <summary className="w-fit font-medium">
        {t('signInSettings')}
        <span className="ml-2 text-xs font-normal text-muted">{t('signInHint')}</span>
      </summary>
      <div className="mt-3 flex gap-3">
        <TextField {...props} field="clientId" />
        <TextField {...props} field="clientSecret" />
      </div>
      <div className="mt-3 flex gap-3">
        <TextField {...props} field="scopes" />
        <ChoiceField
          {...props}
          field="grantType"
          options={{ '': t('inBrowser'), client_credentials: t('asClient') }}
        />
      </div>
      {!grantType && (
        <div className="mt-3 grid grid-cols-[1fr_13rem] gap-3">
          <TextField {...props} field="clientMetadataUrl" />
          <TextField {...props} field="callbackPort" />
        </div>
      )}
    </details>
  )
}

function RemoteFields(props: FieldsProps) {
  const t = useText(transportText)
  return (
    <>
      <div className="flex gap-3">
        <TextField {...props} field="url" placeholder="https://example.com/mcp" />
        <ChoiceField
          {...props}
          field="transport"
          options={{ auto: t('auto'), http: t('http'), sse: t('sse') }}
        />
      </div>
      <PairRows {...props} field="headers" />
      <SignInFields {...props} />
    </>
  )
}

export function DraftFields(props: FieldsProps) {
  const { draft, change, errorAt } = props
  const t = useText(serverFormText)
  const [hasMore] = useState(() =>
    Boolean(draft.cwd || draft.envFile || draft.startTimeout || draft.callTimeout || draft.protocol),
  )
  return (
    <>
      <div className="flex gap-3">
        <Field label={t('name')} error={errorAt('name')} className="flex-1">
          {(control) => (
            <Input {...control} data-autofocus value={draft.name} onText={(name) => change({ name })} />
          )}
        </Field>
        <ChoiceField {...props} field="kind" options={{ local: t('local'), remote: t('remote') }} />
      </div>
      {draft.kind === 'local' ? <LocalFields {...props} /> : <RemoteFields {...props} />}
      <details open={hasMore}>
        <summary className="w-fit font-medium">{t('advanced')}</summary>
        {draft.kind === 'local' && (
          <div className="mt-3 flex gap-3">
            <TextField {...props} field="cwd" />
            <TextField {...props} field="envFile" />
          </div>
        )}
        <div className="mt-3 flex gap-3">
          <TextField {...props} field="startTimeout" placeholder="180" />
          <TextField {...props} field="callTimeout" placeholder="120" />
          <ChoiceField
            {...props}
            field="protocol"
            options={{ '': t('negotiate'), legacy: t('legacy'), modern: '2026-07-28' }}
          />
        </div>
      </details>
    </>
  )
}

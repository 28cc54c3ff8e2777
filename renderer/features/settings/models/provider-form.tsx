import { ArrowLeft, Trash2 } from 'lucide-react'
import { useEffect, useState } from 'react'
import { modelProfile } from '@shared/model-profile'
import type { ModelSettings, ProviderDraft } from '@shared/provider'
import { commonText } from '@shared/text/common'
import { modelsText } from '@shared/text/models'
import { call } from '../../../app/bridge'
import { storingSecrets } from '../../../app/secret-storage'
import { useApp } from '../../../app/state'
import { useText } from '../../../app/text'
import { attempt } from '../../../app/toasts'
import { Button, IconButton } from '../../../ui/button'
import { ConfirmDialog } from '../../../ui/confirm-dialog'
import { Field, Input } from '../../../ui/field'
import { PageBody, PageHeader } from '../../../ui/page'
import { ProblemNote } from '../../../ui/problem-note'
import { useAction } from '../../../ui/use-action'
import { AddressFields, ExtraFields, KeyFields } from './connection-fields'
import { hasAddress, suggestName } from './draft'
import { FormProblem } from './form-problem'
import { ModelRow } from './model-row'
import { ModelSearch } from './model-search'
import { TestButton } from './test-button'
import { useListing, useTest } from './use-probes'

function RemoveButton({ id, onRemoved }: { id: string; onRemoved(): void }) {
  const t = useText(modelsText)
  const [isAsking, setAsking] = useState(false)
  return (
    <>
      <IconButton icon={Trash2} label={t('remove')} onClick={() => setAsking(true)} />
      {isAsking && (
        <ConfirmDialog
          title={t('remove')}
          action={t('confirmRemove')}
          onConfirm={() => call('providers.remove', id).then(onRemoved)}
          onClose={() => setAsking(false)}
        >
          {t('removeHint', { name: id })}
        </ConfirmDialog>
      )}
    </>
  )
}

/** A draft in which saved values that are gone have become empty boxes. */
function useProviderDraft(initial: ProviderDraft) {
  const [draft, setDraft] = useState(initial)
  const [hasForgotten, setForgotten] = useState(false)
  const { savedId } = initial

  useEffect(() => {
    if (!savedId) return
    const clear = (places: (number | string)[]) => {
      const isGone = (value: string | { kept: number | string }) =>
        typeof value !== 'string' && places.includes(value.kept)
      setForgotten(places.length > 0)
      setDraft((now) => ({
        ...now,
        keys: now.keys.map((key) => (isGone(key) ? '' : key)),
        headers: now.headers.map((header) => (isGone(header.value) ? { ...header, value: '' } : header)),
      }))
    }
    attempt(call('providers.forgotten', savedId).then(clear))
  }, [savedId])

  const change = (patch: Partial<ProviderDraft>) => setDraft((now) => ({ ...now, ...patch }))
  return { draft, change, hasForgotten }
}

export function ProviderForm({ initial, close }: { initial: ProviderDraft; close(): void }) {
  const [t, common] = [useText(modelsText), useText(commonText)]
  const providers = useApp(({ settings }) => settings.providers)
  const { draft, change, hasForgotten } = useProviderDraft(initial)
  const { savedId, models, modelSettings = {} } = draft
  const [typedName, setName] = useState(savedId)
  const [search, setSearch] = useState('')
  const [openModel, setOpenModel] = useState<string>()
  const name = typedName ?? suggestName(draft, providers)
  const isNamed = Boolean(name.trim()) && !name.includes('/')
  const typedModel = search.trim()
  const listing = useListing(draft)
  // A name that was typed but not yet added is meant as the model when there is no other.
  const wanted = models.length || !typedModel ? models : [typedModel]
  const test = useTest(draft, wanted.find((model) => model === openModel) ?? wanted[0])
  const saving = useAction()

  function toggle(model: string) {
    change({
      models: models.includes(model) ? models.filter((other) => other !== model) : [...models, model],
    })
  }

  function addTyped() {
    if (typedModel && !models.includes(typedModel)) toggle(typedModel)
    setSearch('')
  }

  function changeModel(model: string, patch: ModelSettings) {
    change({ modelSettings: { ...modelSettings, [model]: { ...modelSettings[model], ...patch } } })
  }

  async function save() {
    await storingSecrets(() =>
      call('providers.save', { id: name.trim(), draft: { ...draft, models: wanted } }),
    )
    close()
  }

  return (
    <>
      <PageHeader title={savedId ?? t('addProvider')}>
        <IconButton icon={ArrowLeft} label={t('back')} className="order-first -ml-2" onClick={close} />
        {savedId && <RemoveButton id={savedId} onRemoved={close} />}
      </PageHeader>
      <form
        className="flex min-h-0 flex-1 flex-col"
        onSubmit={(event) => {
          event.preventDefault()
          saving.run(save)
        }}
      >
        <PageBody>
          <div className="flex flex-col gap-3">
            {hasForgotten && <ProblemNote tone="warn" problem={{ code: 'key-forgotten' }} />}
            <Field label={t('name')} error={isNamed ? undefined : t('nameInvalid')}>
              {(control) => <Input {...control} autoFocus spellCheck={false} value={name} onText={setName} />}
            </Field>
            <AddressFields draft={draft} change={change} onTyping={listing.setTypingAddress} />
            <KeyFields draft={draft} change={change} />
            <ExtraFields draft={draft} change={change} />
            <ModelSearch
              label={t('addModel')}
              text={search}
              chosen={models}
              listing={listing}
              onText={setSearch}
              onPick={toggle}
              onEnter={addTyped}
            >
              <Button disabled={!typedModel} onClick={addTyped}>
                {t('addTyped')}
              </Button>
            </ModelSearch>
            {models.length > 0 && (
              <ul aria-label={t('models')} className="card divide-y">
                {models.map((model) => (
                  <ModelRow
                    key={model}
                    model={model}
                    profile={modelProfile(draft, model)}
                    isOpen={model === openModel}
                    onToggle={() => setOpenModel(model === openModel ? undefined : model)}
                    onChange={(patch) => changeModel(model, patch)}
                    onRemove={() => toggle(model)}
                  />
                ))}
              </ul>
            )}
          </div>
        </PageBody>
        <footer className="border-t">
          <div className="mx-auto flex max-w-3xl flex-col gap-2 px-4 py-2.5">
            <FormProblem saving={saving} test={test} listing={listing} />
            <div className="flex items-center gap-2">
              <TestButton test={test} disabled={!hasAddress(draft) || !wanted.length} />
              <Button onClick={close}>{common('cancel')}</Button>
              <Button
                look="primary"
                type="submit"
                busy={saving.busy}
                disabled={!isNamed || !hasAddress(draft)}
              >
                {common('save')}
              </Button>
            </div>
          </div>
        </footer>
      </form>
    </>
  )
}

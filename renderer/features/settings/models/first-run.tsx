import { Plug } from 'lucide-react'
import { useState } from 'react'
import { presets } from '@shared/presets'
import type { ProviderDraft } from '@shared/provider'
import { modelsText } from '@shared/text/models'
import { fill } from '@shared/text/phrase'
import { call } from '../../../app/bridge'
import { goTo } from '../../../app/navigation'
import { storingSecrets } from '../../../app/secret-storage'
import { useApp } from '../../../app/state'
import { useLanguage, useText } from '../../../app/text'
import { Button } from '../../../ui/button'
import { Field, Select } from '../../../ui/field'
import { useAction } from '../../../ui/use-action'
import { focusComposer } from '../../chat/chat-actions'
import { AppearanceFields } from '../appearance-fields'
import { AddressFields, KeyFields } from './connection-fields'
import { hasAddress, isTemplate, localDraft, newDraft, presetById, suggestName } from './draft'
import { FormProblem } from './form-problem'
import { LocalSearch } from './local-search'
import { ModelSearch } from './model-search'
import { TestButton } from './test-button'
import { useListing, useTest } from './use-probes'

export function FirstRun() {
  const t = useText(modelsText)
  const language = useLanguage()
  const providers = useApp(({ settings }) => settings.providers)
  const [draft, setDraft] = useState(() => newDraft(presets[0]))
  const change = (patch: Partial<ProviderDraft>) => setDraft({ ...draft, ...patch })
  const typed = draft.models[0] ?? ''
  const model = typed.trim()
  const listing = useListing(draft)
  const test = useTest(draft, model)
  const saving = useAction()
  const preset = presetById(draft.preset)
  const isReady = hasAddress(draft) && Boolean(model)
  const choose = (name: string) => change({ models: [name] })

  async function save() {
    const id = suggestName(draft, providers)
    await storingSecrets(() => call('providers.save', { id, draft: { ...draft, models: [model] } }))
    focusComposer()
  }

  return (
    <div className="mx-auto flex w-full max-w-2xl flex-col gap-2 px-4 pt-[max(0.5rem,30vh-10.5rem)] pb-1">
      <div className="flex items-end justify-between gap-4">
        <div>
          <h2 className="text-lg font-semibold">{t('welcome')}</h2>
          <p className="text-muted">{t('welcomeHint')}</p>
        </div>
        <div className="w-56 shrink-0 text-xs text-muted">
          <AppearanceFields />
        </div>
      </div>
      <form
        aria-label={t('welcome')}
        className="flex flex-col gap-2.5 border-t pt-2.5"
        onSubmit={(event) => {
          event.preventDefault()
          saving.run(save)
        }}
      >
        <div className="grid grid-cols-[1fr_auto] items-end gap-x-3 gap-y-2">
          <Field label={t('provider')}>
            {(control) => (
              <Select
                {...control}
                value={draft.preset ?? ''}
                onText={(id) => setDraft(newDraft(presetById(id)))}
              >
                {presets.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {fill(name, language)}
                  </option>
                ))}
                <option value="">{t('custom')}</option>
              </Select>
            )}
          </Field>
          <LocalSearch onUse={(server) => setDraft(localDraft(server))} />
        </div>
        {(!preset?.needsKey || isTemplate(preset.baseUrl)) && (
          <AddressFields draft={draft} change={change} onTyping={listing.setTypingAddress} />
        )}
        <div className="grid grid-cols-2 gap-3">
          <KeyFields draft={draft} change={change} />
          <ModelSearch
            label={t('model')}
            text={typed}
            chosen={[model]}
            listing={listing}
            onText={choose}
            onPick={choose}
          />
        </div>
        <FormProblem saving={saving} test={test} listing={listing} />
        <div className="flex items-center gap-2">
          <TestButton test={test} disabled={!isReady} />
          <Button look="primary" type="submit" busy={saving.busy} disabled={!isReady}>
            {t('start')}
          </Button>
        </div>
      </form>
      <Button look="quiet" icon={Plug} className="self-center" onClick={() => goTo('servers')}>
        {t('withoutModel')}
      </Button>
    </div>
  )
}

import { ChevronRight, Plus } from 'lucide-react'
import { useState } from 'react'
import { currentModel } from '@shared/model-choice'
import { presets } from '@shared/presets'
import type { ProviderDraft } from '@shared/provider'
import { modelsText } from '@shared/text/models'
import { fill } from '@shared/text/phrase'
import { goTo, usePlace } from '../../../app/navigation'
import { useApp } from '../../../app/state'
import { useLanguage, useText } from '../../../app/text'
import { Button } from '../../../ui/button'
import { Field, Select } from '../../../ui/field'
import { handsFocusOn } from '../../../ui/focus'
import { PageBody, PageHeader, Section } from '../../../ui/page'
import { ProblemNote } from '../../../ui/problem-note'
import { ModelOptions } from '../../chat/model-options'
import { updateSettings } from '../preferences'
import { localDraft, newDraft, savedDraft } from './draft'
import { LocalSearch } from './local-search'
import { ProviderForm } from './provider-form'

function Overview({ add }: { add(draft: ProviderDraft): void }) {
  const t = useText(modelsText)
  const language = useLanguage()
  const settings = useApp((state) => state.settings)
  const usual = currentModel(settings)
  return (
    <PageBody>
      {settings.problem && <ProblemNote problem={settings.problem} />}
      {usual && (
        <Field label={t('defaultModel')} hint={t('defaultModelHint')}>
          {(control) => (
            <Select {...control} value={usual} onText={(defaultModel) => updateSettings({ defaultModel })}>
              <ModelOptions current={usual} />
            </Select>
          )}
        </Field>
      )}
      {settings.providers.length > 0 && (
        <Section title={t('providers')}>
          <div className="card divide-y overflow-hidden">
            {settings.providers.map(({ id, models }) => (
              <button
                ref={handsFocusOn}
                key={id}
                onClick={() => goTo('models', id)}
                className="flex h-10 w-full items-center gap-3 px-3 text-left -outline-offset-2 hover:bg-hover"
              >
                <span className="max-w-1/2 shrink-0 truncate font-medium">{id}</span>
                <span className="min-w-0 flex-1 truncate text-right text-muted">
                  {models.join(', ') || t('noModels')}
                </span>
                <ChevronRight aria-hidden className="text-muted" />
              </button>
            ))}
          </div>
        </Section>
      )}
      <Section title={t('addProvider')} hint={t('addProviderHint')}>
        <div className="grid grid-cols-3 gap-2">
          {presets.map((preset) => (
            <Button
              key={preset.id}
              className="h-8 justify-start font-normal"
              onClick={() => add(newDraft(preset))}
            >
              {fill(preset.name, language)}
            </Button>
          ))}
          <Button icon={Plus} className="h-8" onClick={() => add(newDraft())}>
            {t('custom')}
          </Button>
          <LocalSearch onUse={(server) => add(localDraft(server))} />
        </div>
      </Section>
    </PageBody>
  )
}

export function ModelsPage() {
  const t = useText(modelsText)
  const item = usePlace((place) => place.item)
  const provider = useApp(({ settings }) => settings.providers.find(({ id }) => id === item))
  const [added, setAdded] = useState<ProviderDraft>()
  const draft = provider ? savedDraft(provider) : added

  function close() {
    setAdded(undefined)
    goTo('models')
  }

  if (draft) return <ProviderForm key={provider?.id} initial={draft} close={close} />
  return (
    <>
      <PageHeader title={t('models')} />
      <Overview add={setAdded} />
    </>
  )
}

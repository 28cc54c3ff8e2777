import { useEffect, useState } from 'react'
import { DEFAULT_MAX_STEPS } from '@shared/message'
import { settingsText } from '@shared/text/settings'
import { parseTypedNumber } from '@shared/typed-number'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { CommittedField } from '../../ui/committed-field'
import { CopyButton } from '../../ui/copy-button'
import { PageBody, PageHeader, Section } from '../../ui/page'
import { ProblemNote } from '../../ui/problem-note'
import { CodeBox } from '../../ui/revealed'
import { DataSection } from '../transfer/data-section'
import { AboutSection } from './about-section'
import { AppearanceFields } from './appearance-fields'
import { NetworkFields } from './network-fields'
import { PreferenceSwitch, updateSettings } from './preferences'

export function SettingsPage() {
  const t = useText(settingsText)
  const { problem, maxSteps = DEFAULT_MAX_STEPS } = useApp((state) => state.settings)
  const [folder, setFolder] = useState('')
  useEffect(() => attempt(call('app.dataFolder').then(setFolder)), [])

  function commitMaxSteps(text: string) {
    const steps = parseTypedNumber(text) ?? 0
    if (!Number.isInteger(steps) || steps < 1 || steps > 1000) return t('maxStepsFault')
    updateSettings({ maxSteps: steps })
    return undefined
  }

  return (
    <>
      <PageHeader title={t('title')} />
      <PageBody>
        {problem && <ProblemNote problem={problem} />}
        <Section title={t('appearance')}>
          <AppearanceFields />
          <PreferenceSwitch name="tray" label={t('tray')} hint={t('trayHint')} />
        </Section>
        <Section title={t('chat')}>
          <div className="grid grid-cols-2 gap-3">
            <CommittedField
              label={t('maxSteps')}
              hint={t('maxStepsHint')}
              value={String(maxSteps)}
              commit={commitMaxSteps}
            />
          </div>
        </Section>
        <Section title={t('network')} hint={t('networkHint')}>
          <NetworkFields />
        </Section>
        <DataSection />
        <Section title={t('data')} hint={t('dataHint')}>
          <div className="flex items-center gap-1">
            <CodeBox className="flex-1">{folder}</CodeBox>
            <CopyButton text={folder} />
          </div>
        </Section>
        <AboutSection />
      </PageBody>
    </>
  )
}

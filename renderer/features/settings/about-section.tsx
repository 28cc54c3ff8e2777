import { Copy, ScrollText } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { aboutText } from '@shared/text/about'
import { call } from '../../app/bridge'
import { goTo, usePlace } from '../../app/navigation'
import { useText } from '../../app/text'
import { attempt, showToast } from '../../app/toasts'
import { Button } from '../../ui/button'
import { Section } from '../../ui/page'

export function AboutSection() {
  const t = useText(aboutText)
  const [version, setVersion] = useState('')
  useEffect(() => attempt(call('about.version').then(setVersion)), [])

  const section = useRef<HTMLDivElement>(null)
  const isWanted = usePlace(({ item }) => item === 'about')
  useEffect(() => {
    if (!isWanted || !version) return
    section.current?.querySelector('button')?.focus()
    section.current?.scrollIntoView()
    goTo('settings')
  }, [isWanted, version])

  const copy = () => call('about.copyDiagnostics').then(() => showToast({ text: t('copied') }))

  return (
    <div ref={section}>
      <Section title={t('title')} hint={t('version', { version })}>
        <div className="flex flex-wrap gap-2">
          <Button icon={Copy} onClick={() => attempt(copy())}>
            {t('copyDiagnostics')}
          </Button>
          <Button icon={ScrollText} onClick={() => attempt(call('about.showLog'))}>
            {t('showLog')}
          </Button>
        </div>
        <p className="text-xs text-muted">{t('diagnosticsHint')}</p>
      </Section>
    </div>
  )
}

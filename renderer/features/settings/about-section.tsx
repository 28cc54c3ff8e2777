import { Copy, Scale, ScrollText } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import type { Build } from '@shared/ipc/about'
import { aboutText } from '@shared/text/about'
import { call } from '../../app/bridge'
import { goTo, usePlace } from '../../app/navigation'
import { useText } from '../../app/text'
import { attempt, showToast } from '../../app/toasts'
import { Button } from '../../ui/button'
import { Modal } from '../../ui/modal'
import { Section } from '../../ui/page'
import { CodeBox } from '../../ui/revealed'
import { UpdateFields } from './update-fields'

export function AboutSection() {
  const t = useText(aboutText)
  const [build, setBuild] = useState<Build>()
  const [notices, setNotices] = useState<string>()
  useEffect(() => attempt(call('about.build').then(setBuild)), [])

  const section = useRef<HTMLDivElement>(null)
  const isWanted = usePlace(({ item }) => item === 'about')
  useEffect(() => {
    if (!isWanted || !build) return
    section.current?.querySelector('button')?.focus()
    section.current?.scrollIntoView()
    goTo('settings')
  }, [isWanted, build])

  const copy = () => call('about.copyDiagnostics').then(() => showToast({ text: t('copied') }))
  const showNotices = async () => setNotices(await (await fetch('/notices.txt')).text())

  if (!build) return null
  return (
    <div ref={section}>
      <Section title={t('title')} hint={`Parley ${build.version}`}>
        {build.feedHost ? (
          <UpdateFields host={build.feedHost} />
        ) : (
          <p className="text-muted">{t('noFeed')}</p>
        )}
        <div className="flex flex-wrap gap-2">
          <Button icon={Copy} onClick={() => attempt(copy())}>
            {t('copyDiagnostics')}
          </Button>
          <Button icon={ScrollText} onClick={() => attempt(call('about.showLog'))}>
            {t('showLog')}
          </Button>
          <Button icon={Scale} onClick={() => attempt(showNotices())}>
            {t('notices')}
          </Button>
        </div>
        <p className="text-xs text-muted">{t('diagnosticsHint')}</p>
      </Section>
      {notices !== undefined && (
        <Modal wide title={t('notices')} onClose={() => setNotices(undefined)}>
          <CodeBox lang="en" className="max-h-[70vh]">
            {notices}
          </CodeBox>
        </Modal>
      )}
    </div>
  )
}

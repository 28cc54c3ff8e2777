import { Download } from 'lucide-react'
import type { Content } from '@shared/ipc/inspector'
import { resultText } from '@shared/text/results'
import { call } from '../../app/bridge'
import { useText } from '../../app/text'
import { attempt, showToast } from '../../app/toasts'
import { Button } from '../../ui/button'

export function SaveButton({ name, content }: { name: string; content: Content }) {
  const t = useText(resultText)
  async function save() {
    const path = await call('inspector.save', { name, content })
    if (path) showToast({ text: t('saved', { path }) })
  }
  return (
    <Button icon={Download} onClick={() => attempt(save())}>
      {t('saveAs')}
    </Button>
  )
}

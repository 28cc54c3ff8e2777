import { Check, Copy } from 'lucide-react'
import { useState } from 'react'
import { commonText } from '@shared/text/common'
import { useText } from '../app/text'
import { attempt } from '../app/toasts'
import { IconButton } from './button'

export function CopyButton({ text, className }: { text: string; className?: string }) {
  const t = useText(commonText)
  const [copied, setCopied] = useState(false)

  async function copy() {
    await navigator.clipboard.writeText(text)
    setCopied(true)
    setTimeout(() => setCopied(false), 1500)
  }

  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={t(copied ? 'copied' : 'copy')}
      className={className}
      onClick={() => attempt(copy())}
    />
  )
}

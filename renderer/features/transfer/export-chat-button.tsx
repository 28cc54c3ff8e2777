import { Download } from 'lucide-react'
import { exportText } from '@shared/text/transfer'
import { useApp } from '../../app/state'
import { useLanguage, useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Popover } from '../../ui/popover'

export function ExportChatButton({ chatId }: { chatId: string }) {
  const t = useText(exportText)
  const language = useLanguage()
  const hasMessages = useApp((state) => Boolean(state.transcripts[chatId]?.length))
  if (!hasMessages) return null
  const label = t('export')
  return (
    <Popover
      button={{ look: 'quiet', icon: Download, 'aria-label': label, title: label, className: 'w-7.5 px-0!' }}
    >
      {(close) =>
        (['md', 'html', 'json'] as const).map((format) => (
          <button
            key={format}
            type="button"
            className="block w-full rounded-md px-2 py-1.5 text-left whitespace-nowrap hover:bg-hover"
            onClick={() => {
              close()
              attempt(import('./export-chat').then(({ exportChat }) => exportChat(chatId, format, language)))
            }}
          >
            <span className="block font-medium">{t(format)}</span>
            <span className="block text-xs text-muted">{t(`${format}Hint`)}</span>
          </button>
        ))
      }
    </Popover>
  )
}

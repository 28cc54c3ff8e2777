import { fill, type Language } from '@shared/text/phrase'
import { exportText } from '@shared/text/transfer'
import { call } from '../../app/bridge'
import { showToast } from '../../app/toasts'
import { outline } from './outline'
import { toHtml } from './to-html'
import { toMarkdown } from './to-markdown'

const writers = { md: toMarkdown, html: toHtml }

export async function exportChat(chatId: string, extension: 'md' | 'html' | 'json', language: Language) {
  const text =
    extension === 'json'
      ? undefined
      : await writers[extension](outline(await call('transfer.transcript', chatId), language))
  const path = await call('transfer.exportChat', { chatId, extension, text })
  if (path) showToast({ text: fill(exportText.saved, language, { path }) })
}

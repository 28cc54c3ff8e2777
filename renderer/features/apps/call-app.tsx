import { useEffect, useState } from 'react'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { attempt } from '../../app/toasts'
import { later } from '../../ui/later'

const AppPanel = later(async () => (await import('./app-panel')).AppPanel)

/** By call, so that a row which scrolls back into view has its full height at once. */
const known = new Map<string, boolean>()

/** The app of a finished call, if it has one. */
export function CallApp({ callId, server }: { callId: string; server: string }) {
  const chatId = useApp((state) => state.openChatId)
  const key = `${chatId}/${callId}`
  const [exists, setExists] = useState(known.get(key))

  useEffect(() => {
    if (known.has(key)) return
    attempt(
      call('apps.exists', { chatId, callId }).then((answer) => {
        known.set(key, answer)
        setExists(answer)
      }),
    )
  }, [key, chatId, callId])

  return exists && <AppPanel chatId={chatId} callId={callId} server={server} />
}

import { BellRing } from 'lucide-react'
import { approvalText } from '@shared/text/approvals'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { openChat } from '../chat/chat-actions'
import { useSetAside } from './set-aside'

/** Leads to the request that has waited longest. */
export function WaitingButton() {
  const t = useText(approvalText)
  const count = useApp(({ requests }) => requests.length)

  function show() {
    const [first] = useApp.getState().requests
    useSetAside.setState({ ids: [] })
    if (first?.kind === 'tool' && first.chatId) openChat(first.chatId)
  }

  return (
    <div aria-live="polite" className="flex flex-col">
      {count > 0 && (
        <button
          onClick={show}
          className="m-2 flex h-7.5 items-center gap-2 rounded-md bg-warn-soft px-2 font-medium text-warn"
        >
          <BellRing aria-hidden />
          {t('waiting', { count })}
        </button>
      )}
    </div>
  )
}

import { BellRing } from 'lucide-react'
import { approvalText } from '@shared/text/approvals'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { jumpToCall } from '../search/jump'
import { useSetAside } from './set-aside'

/** Leads to the request that has waited longest, and puts the focus beside its buttons. */
export function showWaiting() {
  const [first] = useApp.getState().requests
  useSetAside.setState({ ids: [] })
  if (first?.kind === 'tool' && first.chatId) jumpToCall(first.chatId, first.app?.of ?? first.callId)
  else document.querySelector<HTMLElement>('main [role=dialog]')?.focus()
}

export function WaitingButton() {
  const t = useText(approvalText)
  const count = useApp(({ requests }) => requests.length)

  return (
    <div className="flex flex-col">
      {count > 0 && (
        <button
          onClick={showWaiting}
          className="m-2 flex h-7.5 items-center gap-2 rounded-md bg-warn-soft px-2 font-medium text-warn"
        >
          <BellRing aria-hidden />
          {t('waiting', { count })}
        </button>
      )}
    </div>
  )
}

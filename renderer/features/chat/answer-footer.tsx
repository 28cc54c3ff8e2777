import type { AssistantMessage } from '@shared/message'
import { CopyButton } from '../../ui/copy-button'

export function AnswerFooter({ message }: { message: AssistantMessage }) {
  return (
    <div className="-mt-1 -ml-1.5 flex items-center gap-2 text-xs text-muted">
      <CopyButton text={message.text} />
    </div>
  )
}

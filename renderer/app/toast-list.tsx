import { X } from 'lucide-react'
import { commonText } from '@shared/text/common'
import { Button, IconButton } from '../ui/button'
import { ProblemNote } from '../ui/problem-note'
import { usePlace } from './navigation'
import { useApp } from './state'
import { useText } from './text'
import { dismissToast, useToasts } from './toasts'

export function ToastList() {
  const toasts = useToasts((state) => state.toasts)
  const t = useText(commonText)
  // The chat has its own note of a storage fault, which a toast that repeats it would cover.
  const isChat = usePlace(({ page }) => page === 'chat')
  const noted = useApp(({ storage }) => isChat && (storage.damage ?? storage.unsaved)?.code)
  const shown = toasts.filter((toast) => !('problem' in toast) || toast.problem.code !== noted)
  return (
    <div className="fixed top-14 right-4 z-50 flex w-88 flex-col gap-2">
      {shown.map((toast, index) => (
        <div key={index} role="status" className="card flex items-center gap-2 p-2 shadow-float">
          <div className="min-w-0 flex-1 wrap-anywhere">
            {'problem' in toast ? (
              <ProblemNote problem={toast.problem} />
            ) : (
              <p className="px-1">{toast.text}</p>
            )}
          </div>
          {'action' in toast && toast.action && (
            <Button
              onClick={() => {
                dismissToast(toast)
                toast.action?.run()
              }}
            >
              {toast.action.label}
            </Button>
          )}
          <IconButton icon={X} label={t('close')} onClick={() => dismissToast(toast)} />
        </div>
      ))}
    </div>
  )
}

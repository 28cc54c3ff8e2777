import { requestText } from '@shared/text/requests'
import { useText } from '../../app/text'
import { Button } from '../../ui/button'
import type { useDecision } from './decide'

export function TurnDownButtons({ send, disabled }: ReturnType<typeof useDecision>) {
  const t = useText(requestText)
  return (
    <>
      <Button
        look="danger"
        title={t('declineHint')}
        className="mr-auto"
        disabled={disabled}
        onClick={() => send({ kind: 'decline' })}
      >
        {t('decline')}
      </Button>
      <Button title={t('cancelHint')} disabled={disabled} onClick={() => send({ kind: 'cancel' })}>
        {t('cancel')}
      </Button>
    </>
  )
}

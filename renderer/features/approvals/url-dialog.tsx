import { ExternalLink } from 'lucide-react'
import type { UrlRequest } from '@shared/request'
import { requestText } from '@shared/text/requests'
import { useText } from '../../app/text'
import { Button } from '../../ui/button'
import { Note } from '../../ui/problem-note'
import { CodeBox, Revealed } from '../../ui/revealed'
import { useArmed, useDecision } from './decide'
import { RequestFrame } from './request-frame'
import { TurnDownButtons } from './turn-down-buttons'

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/

export function UrlDialog({ request }: { request: UrlRequest }) {
  const t = useText(requestText)
  const decision = useDecision(request.id)
  const { send, problem, disabled } = decision
  const canContinue = useArmed(String(request.opened))
  // Shown as the browser will read it, which turns look-alike letters into punycode.
  const { href, protocol, hostname: host, username, password } = new URL(request.url)
  const hostAt = username || password ? href.indexOf('@') + 1 : protocol.length + 2

  return (
    <RequestFrame
      request={request}
      icon={ExternalLink}
      title={t('urlTitle', { server: request.server })}
      problem={problem}
      onEscape={() => disabled || send({ kind: 'cancel' })}
      footer={
        <>
          <TurnDownButtons {...decision} />
          <Button
            look={request.opened ? 'plain' : 'primary'}
            disabled={disabled}
            onClick={() => send({ kind: 'open' })}
          >
            {t(request.opened ? 'openAgain' : 'open')}
          </Button>
          {request.opened && (
            <Button look="primary" disabled={disabled || !canContinue} onClick={() => send({ kind: 'done' })}>
              {t('done')}
            </Button>
          )}
        </>
      }
    >
      <p className="text-muted wrap-anywhere">{request.opened ? t('finishThere') : t('urlHint', { host })}</p>
      {/(^|\.)xn--/.test(host) && <Note tone="warn">{t('punycode')}</Note>}
      {(username || password) && <Note tone="warn">{t('userInfo', { host })}</Note>}
      {protocol === 'http:' && !LOOPBACK.test(host) && <Note tone="warn">{t('notEncrypted')}</Note>}
      <CodeBox aria-label={t('address')} className="text-muted">
        {href.slice(0, hostAt)}
        <mark className="rounded-sm bg-accent-soft px-0.5 font-bold text-link">{host}</mark>
        {href.slice(hostAt + host.length)}
      </CodeBox>
      {/* Last, so that no length of message can push the address or a warning out of sight. */}
      <p className="text-base whitespace-pre-wrap wrap-anywhere">
        <Revealed text={request.message} />
      </p>
    </RequestFrame>
  )
}

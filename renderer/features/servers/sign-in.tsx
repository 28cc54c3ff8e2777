import { KeyRound } from 'lucide-react'
import { useCallback, type ReactNode } from 'react'
import { explain } from '@shared/problem'
import type { ServerView } from '@shared/server'
import { INVITATIONS } from '@shared/sign-in-invitations'
import { signInText } from '@shared/text/sign-in'
import { signInProblems } from '@shared/text/sign-in-problems'
import { call } from '../../app/bridge'
import { storingSecrets } from '../../app/secret-storage'
import { useLanguage, useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button, Spinner } from '../../ui/button'
import { ProblemNote } from '../../ui/problem-note'
import { Revealed } from '../../ui/revealed'
import { useRecords } from '../approvals/use-records'

/** A remote server's sign-in. `children` say why a server is not running, unless this is why. */
export function SignIn({ server: { name, state }, children }: { server: ServerView; children: ReactNode }) {
  const t = useText(signInText)
  const language = useLanguage()
  const status = useRecords(useCallback(() => call('signIn.status', name), [name]))
  const { stage = 'none', issuer, problem } = status ?? {}
  const failure = state.kind === 'failed' ? state.diagnosis.problem.code : undefined
  const isAsking = stage === 'needed' || stage === 'waiting'
  const isExplained = INVITATIONS.has(failure) || (isAsking && failure && failure in signInProblems)

  const signOut = issuer && (
    <Button onClick={() => attempt(call('signIn.signOut', name))}>{t('signOut')}</Button>
  )
  // One button throughout, so that the keyboard's focus stays on it.
  const action =
    stage === 'waiting' ? (
      <Button onClick={() => attempt(call('signIn.cancel', name))}>{t('cancel')}</Button>
    ) : (
      <Button look="primary" onClick={() => attempt(storingSecrets(() => call('signIn.start', name)))}>
        {t('signIn')}
      </Button>
    )
  const isInvitation = problem && INVITATIONS.has(problem.code)
  const words = {
    none: t('signedIn', { issuer: issuer ?? '' }),
    'signed-in': t('signedIn', { issuer: issuer ?? '' }),
    waiting: t('waiting'),
    needed: isInvitation ? explain(problem, language).cause : t('needed'),
  }[stage]

  return (
    <>
      {(isAsking || issuer) && (
        <div
          className={`flex items-center gap-2 rounded-lg py-1.5 pr-1.5 pl-3 ${isAsking ? 'bg-accent-soft' : 'bg-hover'}`}
        >
          {stage === 'waiting' ? <Spinner /> : <KeyRound aria-hidden className="text-muted" />}
          <p role="status" className="min-w-0 flex-1 wrap-anywhere">
            <Revealed text={words} />
          </p>
          {stage !== 'waiting' && signOut}
          {(isAsking || INVITATIONS.has(failure)) && action}
        </div>
      )}
      {problem && !isInvitation && problem.code !== (isExplained ? undefined : failure) && (
        <ProblemNote problem={problem} />
      )}
      {!isExplained && children}
    </>
  )
}

import { Fragment } from 'react'
import type { Diagnosis, ServerState } from '@shared/server'
import { commonText } from '@shared/text/common'
import { serversText } from '@shared/text/servers'
import { call } from '../../../app/bridge'
import { useText } from '../../../app/text'
import { attempt } from '../../../app/toasts'
import { Button } from '../../../ui/button'
import { tabStopIfScrolls } from '../../../ui/focus'
import { ProblemNote } from '../../../ui/problem-note'
import { Revealed } from '../../../ui/revealed'
import { openEditor } from '../editing'

function showEnd(box: HTMLElement | null) {
  box?.scrollTo({ top: box.scrollHeight })
}

function Evidence({ diagnosis, isLocal }: { diagnosis: Diagnosis; isLocal: boolean }) {
  const t = useText(serversText)
  const { command, cwd, exitCode, stderr } = diagnosis
  const rows = (
    [
      [isLocal ? 'command' : 'address', command],
      ['folder', cwd],
      ['exitCode', exitCode?.toString()],
      ['stderr', stderr],
    ] as const
  ).filter(([, text]) => text)
  if (!rows.length) return null
  return (
    <dl className="mt-1 grid grid-cols-[auto_1fr] gap-x-3 gap-y-1 rounded-md bg-page px-2.5 py-2 text-xs">
      {rows.map(([label, text = '']) => (
        <Fragment key={label}>
          <dt className="whitespace-nowrap text-muted">{t(label)}</dt>
          <dd
            ref={label === 'stderr' ? showEnd : tabStopIfScrolls}
            tabIndex={label === 'stderr' ? 0 : undefined}
            className="max-h-32 overflow-y-auto font-mono whitespace-pre-wrap"
          >
            <Revealed text={text} />
          </dd>
        </Fragment>
      ))}
    </dl>
  )
}

/** Why a server is not running, and what can be done about it. */
export function StateNote({ name, state, isLocal }: { name: string; state: ServerState; isLocal: boolean }) {
  const t = useText(serversText)
  const common = useText(commonText)
  const abort = <Button onClick={() => attempt(call('servers.cancelStart', name))}>{t('abortStart')}</Button>

  if (state.kind === 'starting') {
    return (
      <div className="flex items-center gap-2 rounded-lg bg-hover py-1.5 pr-1.5 pl-3">
        <p className="flex-1">{t(isLocal ? 'startingHint' : 'connectingHint')}</p>
        {abort}
      </div>
    )
  }
  if (!('diagnosis' in state)) return null
  const mend = (
    <>
      <Button onClick={() => attempt(call('servers.restart', name))}>{common('retry')}</Button>
      <Button onClick={() => openEditor({ kind: 'form', name })}>{t('edit')}</Button>
    </>
  )
  const isFinal = state.kind === 'failed'
  return (
    <ProblemNote
      tone={isFinal ? 'bad' : 'warn'}
      problem={state.diagnosis.problem}
      actions={isFinal ? mend : abort}
    >
      {!isFinal && <p>{t('attempt', { attempt: state.attempt })}</p>}
      <Evidence diagnosis={state.diagnosis} isLocal={isLocal} />
    </ProblemNote>
  )
}

import type { Problem } from '@shared/problem'
import { serversText } from '@shared/text/servers'
import { call } from '../../app/bridge'
import { storingSecrets } from '../../app/secret-storage'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button } from '../../ui/button'
import { Note, ProblemNote } from '../../ui/problem-note'
import { openEditor } from './editing'

const MOST_NAMED = 5

/** A fault in the text of mcp.json, and the way to its line. */
export function TextFault({ problem, hint }: { problem: Problem & { line?: number }; hint?: string }) {
  const t = useText(serversText)
  const mend = (
    <Button onClick={() => openEditor({ kind: 'json', line: problem.line })}>{t('editJson')}</Button>
  )
  return (
    <ProblemNote problem={problem} actions={problem.line !== undefined && mend}>
      {hint && <p className="text-muted">{hint}</p>}
    </ProblemNote>
  )
}

/** What is wrong with the file, or unsafe in it, for all servers or `only` one. */
export function ConfigNotes({ only }: { only?: string }) {
  const t = useText(serversText)
  const { problem, entries, plainSecrets } = useApp((state) => state.config)
  if (problem)
    return <TextFault problem={problem} hint={t(Object.keys(entries).length ? 'lastGood' : 'untouched')} />

  const exposed = Object.entries(plainSecrets).filter(([name]) => only === undefined || name === only)
  if (!exposed.length) return null
  const names = exposed.map(([name]) => name)
  const places = exposed.slice(0, MOST_NAMED).map(([name, found]) => {
    const keys = new Set(found.map(({ field, key }) => (field === 'args' ? field : (key ?? field))))
    return `${name} (${[...keys].join(', ')})`
  })
  if (exposed.length > MOST_NAMED) places.push('…')
  const move = () => attempt(storingSecrets(() => call('servers.moveSecrets', names)))
  return (
    <Note tone="warn" actions={<Button onClick={move}>{t('moveSecrets')}</Button>}>
      {t('plainSecrets', { places: places.join(', ') })}
    </Note>
  )
}

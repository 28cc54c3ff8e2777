import { useEffect, useEffectEvent, useState } from 'react'
import { MAX_CONFIG_BYTES, type ImportPreview, type LocatedProblem } from '@shared/config'
import { ProblemError } from '@shared/problem'
import { importText } from '@shared/text/server-import'
import { call } from '../../../app/bridge'
import { goTo } from '../../../app/navigation'
import { storingSecrets } from '../../../app/secret-storage'
import { useApp } from '../../../app/state'
import { useText } from '../../../app/text'
import { Button } from '../../../ui/button'
import { Revealed } from '../../../ui/revealed'
import { useAction } from '../../../ui/use-action'
import { closeEditor } from '../editing'
import { EditorModal } from '../editor-modal'
import { useWording } from '../wording'
import { firstChoices, readChoices, type Choice } from './plan'
import { ServerCard } from './server-card'
import { SourceStep, type ImportSource } from './source-step'

const REMARKS = ['skipped', 'repairs', 'dropped'] as const

async function previewOf(source: ImportSource): Promise<ImportPreview> {
  if (typeof source !== 'string' && !(source instanceof File)) return call('import.previewHost', source.path)
  if ((source instanceof File ? source.size : source.length) > MAX_CONFIG_BYTES)
    throw new ProblemError({ code: 'config-too-large' })
  if (typeof source === 'string') return call('import.preview', source)
  const content = await source.arrayBuffer().catch((cause: unknown) => {
    throw new ProblemError({ code: 'file-unreadable', values: { path: source.name } }, { cause })
  })
  return call('import.preview', new Uint8Array(content))
}

function Remarks({ kind, remarks }: { kind: (typeof REMARKS)[number]; remarks: LocatedProblem[] }) {
  const title = useText(importText)(kind, { count: remarks.length })
  const wording = useWording()
  if (!remarks.length) return null
  return (
    <section aria-label={title} className="flex flex-col gap-1">
      <h3 className={`font-medium ${kind === 'skipped' ? 'text-bad' : ''}`}>{title}</h3>
      <ul className="flex list-disc flex-col gap-0.5 pl-4 text-xs text-muted wrap-anywhere">
        {remarks.map((remark, index) => (
          <li key={index}>
            <Revealed text={wording(remark)} />
          </li>
        ))}
      </ul>
    </section>
  )
}

function focusFirstQuestion(list: HTMLElement | null) {
  const first = list?.firstElementChild
  const input = first?.querySelector<HTMLElement>('[data-need]') ?? first?.querySelector('input')
  input?.focus({ preventScroll: true })
}

/** `file` is one that was dropped on the page. */
export function ImportDialog({ file }: { file?: File }) {
  const t = useText(importText)
  const config = useApp((state) => state.config)
  const [text, setText] = useState('')
  const [preview, setPreview] = useState<ImportPreview & { error?: undefined }>()
  const [choices, setChoices] = useState<Choice[]>([])
  const { busy, problem, run } = useAction()
  const { saves, faults } = readChoices(choices, config)

  const read = (source: ImportSource) =>
    run(async () => {
      const result = await previewOf(source)
      if (result.error) throw new ProblemError(result.error)
      setChoices(firstChoices(result.servers, config))
      setPreview(result)
    })
  const readDropped = useEffectEvent(read)
  useEffect(() => file && readDropped(file), [file])

  const confirm = () =>
    run(async () => {
      await storingSecrets(() => call('servers.import', saves))
      goTo('servers', saves.length === 1 ? saves[0]?.name : undefined)
      closeEditor()
    })

  const actions = preview ? (
    <>
      <Button onClick={() => run(async () => setPreview(undefined))}>{t('back')}</Button>
      <Button look="primary" busy={busy} disabled={!saves.length || faults.size > 0} onClick={confirm}>
        {t(saves.length === 1 ? 'confirmOne' : 'confirm', { count: saves.length })}
      </Button>
    </>
  ) : (
    <Button look="primary" busy={busy} disabled={!text.trim()} onClick={() => read(text)}>
      {t('preview')}
    </Button>
  )
  const isDirty = Boolean(text) || choices.some(({ answers }) => answers.size)
  return (
    <EditorModal title={t('title')} isDirty={isDirty} problem={problem} actions={actions}>
      {preview ? (
        <>
          <p className="text-muted">{t('caution')}</p>
          <ul ref={focusFirstQuestion} className="flex flex-col gap-2">
            {choices.map((choice, index) => (
              <ServerCard
                key={index}
                choice={choice}
                fault={busy ? undefined : faults.get(choice)}
                onChange={(next) => setChoices((now) => now.with(index, next))}
              />
            ))}
          </ul>
          {REMARKS.map((kind) => (
            <Remarks key={kind} kind={kind} remarks={preview[kind]} />
          ))}
        </>
      ) : (
        <SourceStep text={text} onText={setText} onSource={read} />
      )}
    </EditorModal>
  )
}

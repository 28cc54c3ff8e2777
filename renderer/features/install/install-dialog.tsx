import { useEffect, useRef, useState } from 'react'
import { OWN_NODE, type Answers, type InstallPreview, type Offer } from '@shared/install'
import { toProblem, type Problem } from '@shared/problem'
import { commonText } from '@shared/text/common'
import { installText } from '@shared/text/install'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { storingSecrets } from '../../app/secret-storage'
import { useText } from '../../app/text'
import { Button, Spinner } from '../../ui/button'
import { Field, Input } from '../../ui/field'
import { joinFacts } from '../../ui/format'
import { Modal } from '../../ui/modal'
import { ProblemNote } from '../../ui/problem-note'
import { Revealed } from '../../ui/revealed'
import { useAction } from '../../ui/use-action'
import { EntrySummary } from '../servers/entry-text'
import { useWording } from '../servers/wording'
import { AnswerField } from './answer-field'
import { endInstall, useInstalling } from './installing'

const CAUTIONS = new Set<Problem['code']>([
  'bundle-unsigned',
  'bundle-unverified',
  'bundle-other-node',
  'registry-unreviewed',
  'install-edits-replaced',
  'install-address-changed',
])

/** The main process's preview, with the answers that it was made from. */
function usePreview(id: string, answers: Answers) {
  const [preview, setPreview] = useState<Partial<InstallPreview> & { answers?: Answers }>({})
  useEffect(() => {
    let isCurrent = true
    void call('install.preview', { id, answers })
      .catch((error: unknown) => ({ problem: toProblem(error) }))
      .then((next) => isCurrent && setPreview({ ...next, answers }))
    return () => {
      isCurrent = false
    }
  }, [id, answers])
  return preview
}

function Introduction({ offer }: { offer: Offer }) {
  const t = useText(installText)
  const { version, author, replaces, description, tools } = offer
  const facts = [
    t('version', { version }),
    author && t('author', { author }),
    replaces && t('replaces', { version: replaces }),
  ]
  return (
    <div className="flex flex-col gap-0.5 wrap-anywhere">
      {description && <p className="line-clamp-3">{description}</p>}
      <p className="line-clamp-2 text-xs text-muted">
        <Revealed text={joinFacts(facts)} />
      </p>
      {tools.length > 0 && (
        <p className="line-clamp-2 text-xs text-muted">{t('tools', { tools: tools.join(', ') })}</p>
      )}
    </div>
  )
}

function OfferDialog({ offer }: { offer: Offer }) {
  const t = useText(installText)
  const common = useText(commonText)
  const wording = useWording()
  const [answers, setAnswers] = useState(offer.answers)
  const [name, setName] = useState(offer.name)
  const [hasTried, setTried] = useState(false)
  const form = useRef<HTMLDivElement>(null)
  const { entry, faults = {}, ...preview } = usePreview(offer.id, answers)
  const saving = useAction()
  const problem = preview.problem ?? saving.problem
  const isLocal = entry?.transport === 'stdio'

  function confirm() {
    setTried(true)
    const faulty = offer.fields.findIndex(({ key }) => Object.hasOwn(faults, key))
    if (faulty >= 0)
      return form.current?.children[faulty]?.querySelector<HTMLElement>('input, select')?.focus()
    saving.run(async () => {
      await storingSecrets(() => call('install.confirm', { id: offer.id, answers, name }))
      endInstall()
      goTo('servers', name.trim())
    })
  }

  return (
    <Modal
      wide
      title={t(`${offer.action}Title`, { title: offer.title })}
      onClose={endInstall}
      footer={
        <>
          {problem && (
            <div className="w-full">
              <ProblemNote problem={problem} />
            </div>
          )}
          {saving.busy && offer.action === 'update' && (
            <p role="status" className="mr-auto text-muted">
              {t('proving')}
            </p>
          )}
          <Button onClick={endInstall}>{common('cancel')}</Button>
          {/* Consent is to the command on show, so it waits for the preview of the latest answers. */}
          <Button
            look="primary"
            busy={saving.busy}
            disabled={preview.answers !== answers || Boolean(preview.problem)}
            onClick={confirm}
          >
            {t(offer.action)}
          </Button>
        </>
      }
    >
      <Introduction offer={offer} />
      <div className="grid grid-cols-2 items-start gap-4">
        <div ref={form} className="flex min-w-0 flex-col gap-3 empty:hidden">
          {offer.fields.map((field) => (
            <AnswerField
              key={field.key}
              field={field}
              values={answers[field.key] ?? []}
              error={
                Object.entries(hasTried ? faults : {}).flatMap(([key, fault]) =>
                  key === field.key ? wording(fault) : [],
                )[0]
              }
              onChange={(values) => setAnswers((latest) => ({ ...latest, [field.key]: values }))}
            />
          ))}
          {offer.action === 'install' && (
            <Field label={t('name')}>
              {(control) => <Input {...control} value={name} onText={setName} />}
            </Field>
          )}
        </div>
        <div
          className={`sticky top-0 flex min-w-0 flex-col gap-2 ${offer.fields.length || offer.action === 'install' ? '' : 'col-span-2'}`}
        >
          {entry && (
            <section aria-label={t(isLocal ? 'willRun' : 'willConnect')} className="flex flex-col gap-1">
              <h3 className="font-medium">{t(isLocal ? 'willRun' : 'willConnect')}</h3>
              <EntrySummary entry={entry} />
              {isLocal && entry.command === OWN_NODE && <p className="text-xs text-muted">{t('ownNode')}</p>}
            </section>
          )}
          {offer.warnings.map((warning) => (
            <ProblemNote
              key={warning.code}
              problem={warning}
              tone={CAUTIONS.has(warning.code) ? 'warn' : 'neutral'}
            />
          ))}
        </div>
      </div>
    </Modal>
  )
}

export function InstallDialog() {
  const t = useText(installText)
  const { offer, problem } = useInstalling((state) => state.attempt) ?? {}
  if (offer) return <OfferDialog key={offer.id} offer={offer} />
  return (
    <Modal title={t('opening')} onClose={endInstall}>
      {problem ? (
        <ProblemNote problem={problem} />
      ) : (
        <p role="status" className="flex items-center gap-2 text-muted">
          <Spinner />
          {t('reading')}
        </p>
      )}
    </Modal>
  )
}

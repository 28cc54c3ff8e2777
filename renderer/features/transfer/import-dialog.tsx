import { useState } from 'react'
import { commonText } from '@shared/text/common'
import { transferText } from '@shared/text/transfer'
import type { Offer, TransferPreview } from '@shared/transfer'
import { call } from '../../app/bridge'
import { storingSecrets } from '../../app/secret-storage'
import { useText } from '../../app/text'
import { attempt, showToast } from '../../app/toasts'
import { Button } from '../../ui/button'
import { Input } from '../../ui/field'
import { Modal } from '../../ui/modal'
import { Note, ProblemNote } from '../../ui/problem-note'
import { useAction } from '../../ui/use-action'
import { JobProgress } from './job-progress'
import { Counts, Group, LeftOutList, Names, Offers } from './preview-parts'

/** One that would be sent something from this computer waits to be ticked. */
const harmless = (offers: Offer[]) => offers.filter(({ sends }) => !sends.length).map(({ name }) => name)

function Unlock({ onUnlocked }: { onUnlocked(preview: TransferPreview): void }) {
  const t = useText(transferText)
  const [passphrase, setPassphrase] = useState('')
  const { busy, problem, run } = useAction()
  return (
    <>
      <Note tone="warn">
        <p>{t('locked')}</p>
        <form
          className="flex items-center gap-2"
          onSubmit={(event) => {
            event.preventDefault()
            run(() => call('transfer.unlock', passphrase).then(onUnlocked))
          }}
        >
          <Input
            data-autofocus
            type="password"
            aria-label={t('passphrase')}
            value={passphrase}
            onText={setPassphrase}
          />
          <Button type="submit" busy={busy} disabled={!passphrase}>
            {t('unlock')}
          </Button>
        </form>
      </Note>
      {problem && <ProblemNote problem={problem} />}
    </>
  )
}

const firstChoice = ({ providers, servers }: TransferPreview) => ({
  providers: harmless(providers),
  servers: harmless(servers),
})

export function ImportDialog({ first, onClose }: { first: TransferPreview; onClose(): void }) {
  const t = useText(transferText)
  const common = useText(commonText)
  const [preview, setPreview] = useState(first)
  const [choice, setChoice] = useState(firstChoice(first))
  const { busy, problem, run } = useAction()
  const { chats, titles, assistants, leftOut } = preview
  const hasNews = [titles, assistants, preview.providers, preview.servers].some(({ length }) => length)

  /** The ticks were for the entries as they stood without their secrets. */
  function showUnlocked(unlocked: TransferPreview) {
    setPreview(unlocked)
    setChoice(firstChoice(unlocked))
  }

  function cancel() {
    attempt(call('transfer.cancel'))
    if (busy) showToast({ text: t('interrupted') })
    onClose()
  }

  async function apply() {
    await storingSecrets(() => call('transfer.apply', choice))
    showToast({ text: t('imported', chats) })
    onClose()
  }

  const footer = (
    <>
      {problem && (
        <div className="w-full">
          <ProblemNote problem={problem} />
        </div>
      )}
      <div className="flex-1">{busy && <JobProgress first="importing" />}</div>
      <Button onClick={cancel}>{common(hasNews ? 'cancel' : 'close')}</Button>
      {hasNews && (
        <Button look="primary" busy={busy} onClick={() => run(apply)}>
          {t(preview.source === 'backup' ? 'restore' : 'apply')}
        </Button>
      )}
    </>
  )

  return (
    <Modal wide title={t(preview.source)} onClose={cancel} footer={footer}>
      {preview.isLocked && !busy && <Unlock onUnlocked={showUnlocked} />}
      <Counts {...preview} />
      {!hasNews && <Note tone="neutral">{t('nothingNew')}</Note>}
      {Object.entries({ titles, assistants }).map(
        ([name, names]) =>
          names.length > 0 && (
            <Group key={name} title={t(name as 'titles' | 'assistants')}>
              <Names names={names} />
            </Group>
          ),
      )}
      {(['providers', 'servers'] as const).map(
        (kind) =>
          preview[kind].length > 0 && (
            <Group key={kind} title={t(kind)} hint={kind === 'servers' ? t('serversHint') : undefined}>
              <Offers
                offers={preview[kind]}
                chosen={choice[kind]}
                onChange={(names) => setChoice({ ...choice, [kind]: names })}
              />
            </Group>
          ),
      )}
      {leftOut.length > 0 && (
        <Group title={t('leftOut')}>
          <LeftOutList items={leftOut} />
        </Group>
      )}
    </Modal>
  )
}

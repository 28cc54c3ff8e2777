import { useId, useState, type ReactNode } from 'react'
import { LONGEST_PROMPT, parameterRanges, type Assistant, type ChatSetup } from '@shared/assistant'
import { LONGEST_NAME, type Chat } from '@shared/chat'
import { currentModel, parseModelRef } from '@shared/model-choice'
import { assistantText } from '@shared/text/assistants'
import { chatText } from '@shared/text/chat'
import { commonText } from '@shared/text/common'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useText } from '../../app/text'
import { Button } from '../../ui/button'
import { Field, Input, Select, TextArea } from '../../ui/field'
import { Modal } from '../../ui/modal'
import { ProblemNote } from '../../ui/problem-note'
import { useAction } from '../../ui/use-action'
import { closeDialog } from '../chat/chat-actions'
import { ModelOptions } from '../chat/model-options'
import { fromDraft, isFaulty, parameters, toDraft, type SetupDraft } from './setup-draft'
import { ToolChoice } from './tool-choice'

interface SetupDialogProps {
  title: string
  initial: SetupDraft
  /** What holds wherever the draft says nothing. */
  inherited?: ChatSetup
  /** Names the choice of no model. */
  noModel: string
  isComplete?: boolean
  save(setup: ReturnType<typeof fromDraft>): Promise<unknown>
  close(): void
  children: ReactNode
}

function SetupDialog({
  title,
  initial,
  inherited,
  noModel,
  isComplete = true,
  save,
  close,
  children,
}: SetupDialogProps) {
  const [t, common] = [useText(assistantText), useText(commonText)]
  const form = useId()
  const [draft, setDraft] = useState(initial)
  const { run, busy, problem } = useAction()
  const change = (patch: Partial<SetupDraft>) => setDraft((now) => ({ ...now, ...patch }))
  const canSave = isComplete && !parameters.some((name) => isFaulty(draft, name))

  const reset = (field: keyof typeof assistantText, isOwn: unknown, patch: Partial<SetupDraft>) =>
    Boolean(isOwn) && (
      <button
        type="button"
        aria-label={t('resetOne', { field: t(field) })}
        onClick={() => change(patch)}
        className="absolute top-0.5 right-0 rounded text-xs text-link hover:underline"
      >
        {t('reset')}
      </button>
    )

  return (
    <Modal
      wide
      title={title}
      onClose={close}
      footer={
        <>
          <Button onClick={close}>{common('cancel')}</Button>
          <Button look="primary" type="submit" form={form} busy={busy} disabled={!canSave}>
            {common('save')}
          </Button>
        </>
      }
    >
      {problem && <ProblemNote problem={problem} />}
      <form
        id={form}
        onSubmit={(event) => {
          event.preventDefault()
          run(() => save(fromDraft(draft)).then(close))
        }}
        className="grid grid-cols-5 gap-3 *:relative"
      >
        <div className="col-span-full empty:hidden">{children}</div>
        <div className="col-span-full">
          <Field label={t('systemPrompt')}>
            {(control) => (
              <TextArea
                {...control}
                data-autofocus
                maxLength={LONGEST_PROMPT}
                value={draft.systemPrompt ?? inherited?.systemPrompt ?? ''}
                onText={(text) =>
                  change({ systemPrompt: text === (inherited?.systemPrompt ?? '') ? undefined : text })
                }
                className="max-h-56 min-h-20"
              />
            )}
          </Field>
          {reset('systemPrompt', inherited && draft.systemPrompt !== undefined, { systemPrompt: undefined })}
        </div>
        <div className="col-span-2">
          <Field label={t('model')}>
            {(control) => (
              <Select
                {...control}
                value={draft.model ?? ''}
                onText={(model) => change({ model: model || undefined })}
              >
                <option value="">{noModel}</option>
                <ModelOptions current={draft.model ?? ''} />
              </Select>
            )}
          </Field>
          {reset('model', inherited && draft.model, { model: undefined })}
        </div>
        {parameters.map((name) => {
          const { least, most, isWhole } = parameterRanges[name]
          const fault = t(isWhole ? 'wholeFault' : 'numberFault', { least, most })
          return (
            <div key={name}>
              <Field label={t(name)} error={isFaulty(draft, name) ? fault : undefined}>
                {(control) => (
                  <Input
                    {...control}
                    inputMode="decimal"
                    placeholder={String(inherited?.[name] ?? t('notSent'))}
                    value={draft[name]}
                    onText={(text) => change({ [name]: text })}
                  />
                )}
              </Field>
              {reset(name, inherited && draft[name], { [name]: '' })}
            </div>
          )
        })}
        <div className="col-span-full flex flex-col gap-1">
          <h3 className="font-medium">{t('tools')}</h3>
          {reset('tools', draft.servers || draft.offTools || draft.offServers?.length, {
            servers: undefined,
            offTools: undefined,
            offServers: draft.offServers && [],
          })}
          <ToolChoice draft={draft} inherited={inherited ?? {}} change={change} />
        </div>
      </form>
    </Modal>
  )
}

/** Without an assistant, it makes one. */
export function AssistantDialog({ assistant, close }: { assistant?: Assistant; close(): void }) {
  const t = useText(assistantText)
  const [name, setName] = useState(assistant?.name ?? '')
  return (
    <SetupDialog
      title={assistant ? t('edit', { name: assistant.name }) : t('add')}
      initial={toDraft(assistant ?? {})}
      noModel={t('chatsModel')}
      isComplete={Boolean(name.trim())}
      save={(setup) => call('assistants.save', { ...setup, name, id: assistant?.id ?? crypto.randomUUID() })}
      close={close}
    >
      <Field label={t('name')} required>
        {(control) => (
          <Input {...control} data-autofocus maxLength={LONGEST_NAME} value={name} onText={setName} />
        )}
      </Field>
    </SetupDialog>
  )
}

export function ChatSetupDialog({ chat }: { chat: Chat }) {
  const [t, chatPhrase] = [useText(assistantText), useText(chatText)]
  const assistant = useApp(({ assistants }) => assistants.find(({ id }) => id === chat.assistantId))
  const { model } = parseModelRef(useApp(({ settings }) => currentModel(settings, assistant?.model)) ?? '–/–')
  return (
    <SetupDialog
      title={chatPhrase('chatSetup')}
      initial={{ ...toDraft(chat), offServers: chat.offServers }}
      inherited={assistant ?? {}}
      noModel={t(assistant?.model ? 'assistantsModel' : 'defaultModel', { model })}
      save={(setup) => call('chat.update', { ...setup, id: chat.id })}
      close={closeDialog}
    >
      {assistant && <p className="text-muted wrap-anywhere">{t('overrideHint', { name: assistant.name })}</p>}
    </SetupDialog>
  )
}

import { useEffect, useEffectEvent, useState, type ReactNode } from 'react'
import type { CatalogItem, PromptMessage } from '@shared/catalog'
import type { ToolOutput } from '@shared/message'
import { offers, type ServerView } from '@shared/server'
import { resourcesText } from '@shared/text/resources'
import { call } from '../../app/bridge'
import { useApp } from '../../app/state'
import { useLanguage, useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button } from '../../ui/button'
import { Switch } from '../../ui/field'
import { tabStopIfScrolls } from '../../ui/focus'
import { formatTime } from '../../ui/format'
import { ProblemNote } from '../../ui/problem-note'
import { Revealed } from '../../ui/revealed'
import { useAction } from '../../ui/use-action'
import { ToolOutputView } from '../inspector/call-outcome'
import { attach } from '../attachments/draft-attachments'
import { ParameterForm, type Values } from './parameter-form'
import { useRequest } from './use-request'

interface ItemProps {
  server: ServerView
  item: CatalogItem
  /** The item has gone to the open chat. */
  onUsed(): void
}

interface PreviewProps<Value> extends Omit<ItemProps, 'onUsed'> {
  load(values: Values, requestId: string): Promise<Value>
  /** What is shown is loaded again when this changes. */
  versionOf?(value: Value): unknown
  actions(value: Value): ReactNode
  children(value: Value): ReactNode
}

/** Nothing goes to a chat but what is on show, so a change to the form clears it. */
function Preview<Value>({ server, item, load, versionOf, actions, children }: PreviewProps<Value>) {
  const t = useText(resourcesText)
  const [values, setValues] = useState<Values>({})
  const { value, problem, busy, run, clear } = useRequest<Value>()
  const show = () => run((requestId) => load(values, requestId))
  const version = value && versionOf?.(value)
  const showUnasked = useEffectEvent((hasChanged: boolean) => {
    if (hasChanged || (!value && !item.parameters.length)) show()
  })
  useEffect(() => showUnasked(false), [])
  useEffect(() => {
    if (version) showUnasked(true)
  }, [version])

  return (
    <>
      {item.description && (
        <p
          ref={tabStopIfScrolls}
          className="max-h-24 overflow-y-auto whitespace-pre-wrap text-muted wrap-anywhere"
        >
          <Revealed text={item.description} />
        </p>
      )}
      <ParameterForm
        server={server.name}
        item={item}
        values={values}
        onSubmit={show}
        onChange={(next) => {
          setValues(next)
          clear()
        }}
      >
        {value && actions(value)}
        <Button
          type="submit"
          look={value ? 'plain' : 'primary'}
          busy={busy}
          className={value ? 'order-1' : ''}
        >
          {t(value ? 'refresh' : 'preview')}
        </Button>
        {busy && !value && <Button onClick={clear}>{t('abandon')}</Button>}
      </ParameterForm>
      {problem && <ProblemNote problem={problem} />}
      {value && children(value)}
    </>
  )
}

function Follow({ server, uri }: { server: ServerView; uri: string }) {
  const t = useText(resourcesText)
  const language = useLanguage()
  const followed = server.subscriptions?.find((other) => other.uri === uri)
  return (
    <span className="order-2 ml-auto flex items-center gap-2 text-muted">
      {followed?.changedAt ? t('changedAt', { time: formatTime(followed.changedAt, language) }) : t('follow')}
      <Switch
        label={t('follow')}
        checked={Boolean(followed)}
        onChange={(on) => attempt(call('resources.subscribe', { server: server.name, uri, on }))}
      />
    </span>
  )
}

function ResourceView({ server, item, onUsed }: ItemProps) {
  const t = useText(resourcesText)
  const chatId = useApp((state) => state.openChatId)
  const isTemplate = item.kind === 'template'
  const uriOf = ({ parts }: ToolOutput) => (isTemplate ? parts[0]?.uri : undefined) ?? item.id
  return (
    <Preview
      server={server}
      item={item}
      load={(values, requestId) =>
        call('resources.read', {
          server: server.name,
          uri: item.id,
          values: isTemplate ? values : undefined,
          requestId,
        })
      }
      versionOf={(output) => server.subscriptions?.find(({ uri }) => uri === uriOf(output))?.changedAt}
      actions={(output) => (
        <>
          <Button
            autoFocus
            look="primary"
            disabled={!output.parts.length}
            onClick={() => {
              attach(chatId, output.parts)
              onUsed()
            }}
          >
            {t('attach')}
          </Button>
          {offers(server, 'subscriptions') && <Follow server={server} uri={uriOf(output)} />}
        </>
      )}
    >
      {(output) => <ToolOutputView output={output} server={server.name} />}
    </Preview>
  )
}

function PromptMessages({ messages }: { messages: PromptMessage[] }) {
  const t = useText(resourcesText)
  if (!messages.length) return <p className="text-muted">{t('emptyPrompt')}</p>
  return (
    <ol aria-label={t('preview')} className="flex flex-col gap-1.5">
      {messages.map(({ role, part }, index) => (
        <li key={index} className="grid grid-cols-[4rem_minmax(0,1fr)] gap-2">
          <span className="pt-2 text-xs font-medium text-muted">
            {role !== messages[index - 1]?.role && t(role)}
          </span>
          <ToolOutputView output={{ isError: false, parts: [part] }} />
        </li>
      ))}
    </ol>
  )
}

function PromptView({ server, item, onUsed }: ItemProps) {
  const t = useText(resourcesText)
  const chatId = useApp((state) => state.openChatId)
  const sending = useAction()
  const source = { server: server.name, name: item.id }
  return (
    <Preview
      server={server}
      item={item}
      load={(values, requestId) => call('prompts.get', { ...source, values, requestId })}
      actions={(messages) => (
        <Button
          autoFocus
          look="primary"
          busy={sending.busy}
          disabled={!messages.length}
          onClick={() =>
            sending.run(() => call('chat.sendPrompt', { ...source, chatId, messages }).then(onUsed))
          }
        >
          {t(messages.at(-1)?.role === 'assistant' ? 'addPrompt' : 'sendPrompt')}
        </Button>
      )}
    >
      {(messages) => (
        <>
          {sending.problem && <ProblemNote problem={sending.problem} />}
          <PromptMessages messages={messages} />
        </>
      )}
    </Preview>
  )
}

/** One resource, template or prompt: its form, what it gives, and the way into the open chat. */
export function ItemView(props: ItemProps) {
  return props.item.kind === 'prompt' ? <PromptView {...props} /> : <ResourceView {...props} />
}

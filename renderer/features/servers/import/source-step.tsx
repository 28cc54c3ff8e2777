import { ChevronRight, FileUp } from 'lucide-react'
import { useEffect, useRef, useState } from 'react'
import { MAX_CONFIG_BYTES, type HostConfig } from '@shared/config'
import { explain } from '@shared/problem'
import { importText } from '@shared/text/server-import'
import { call } from '../../../app/bridge'
import { useLanguage, useText } from '../../../app/text'
import { attempt } from '../../../app/toasts'
import { Button } from '../../../ui/button'
import { Field, TextArea } from '../../../ui/field'
import { FileInput } from '../../../ui/file-input'

export type ImportSource = string | File | HostConfig

interface SourceStepProps {
  text: string
  onText(text: string): void
  onSource(source: ImportSource): void
}

function Hosts({ onSource }: Pick<SourceStepProps, 'onSource'>) {
  const t = useText(importText)
  const language = useLanguage()
  const [hosts, setHosts] = useState<HostConfig[]>()
  useEffect(() => attempt(call('import.findHosts').then(setHosts)), [])
  return (
    <section aria-label={t('hosts')} className="flex flex-col gap-1">
      <h3 className="font-medium">{t('hosts')}</h3>
      {hosts?.length === 0 && <p className="text-muted">{t('noHosts')}</p>}
      <div className="card flex flex-col divide-y overflow-hidden empty:hidden">
        {hosts?.map((host) => (
          <button
            key={host.path}
            title={host.path}
            onClick={() => onSource(host)}
            className="flex h-9 items-center gap-3 px-3 text-left -outline-offset-2 hover:bg-hover"
          >
            <span className="shrink-0 font-medium">{host.label}</span>
            <span className={`flex-1 truncate text-xs ${host.problem ? 'text-bad' : 'text-muted'}`}>
              {host.problem ? explain(host.problem, language).cause : host.servers.join(', ')}
            </span>
            <ChevronRight aria-hidden className="text-muted" />
          </button>
        ))}
      </div>
    </section>
  )
}

export function SourceStep({ text, onText, onSource }: SourceStepProps) {
  const t = useText(importText)
  const picker = useRef<HTMLInputElement>(null)
  return (
    <>
      <Field label={t('paste')} hint={t('pasteHint')}>
        {(control) => (
          <TextArea
            {...control}
            autoFocus
            data-autofocus
            spellCheck={false}
            placeholder={'{ "mcpServers": { … } }'}
            className="field-sizing-fixed! h-40 font-mono text-xs!"
            value={text}
            onText={onText}
            onKeyDown={({ key, ctrlKey, metaKey }) =>
              key === 'Enter' && (ctrlKey || metaKey) && onSource(text)
            }
            onPaste={(event) => {
              const pasted = event.clipboardData.getData('text')
              // Laying out a text that will be refused anyway would freeze the window.
              if (pasted.length > MAX_CONFIG_BYTES) event.preventDefault()
              if (pasted.length > MAX_CONFIG_BYTES || (pasted && !text)) onSource(pasted)
            }}
          />
        )}
      </Field>
      <FileInput ref={picker} onFiles={([file]) => file && onSource(file)} />
      <Button icon={FileUp} className="self-start" onClick={() => picker.current?.click()}>
        {t('chooseFile')}
      </Button>
      <Hosts onSource={onSource} />
    </>
  )
}

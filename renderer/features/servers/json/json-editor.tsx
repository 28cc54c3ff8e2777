import type { EditorView } from '@codemirror/view'
import { structuredPatch } from 'diff'
import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react'
import type { Diagnostic, McpConfig } from '@shared/config'
import { commonText } from '@shared/text/common'
import { serverFormText } from '@shared/text/server-form'
import { call } from '../../../app/bridge'
import { useApp } from '../../../app/state'
import { useText } from '../../../app/text'
import { Button } from '../../../ui/button'
import { CodeBox } from '../../../ui/revealed'
import { useAction } from '../../../ui/use-action'
import { ConflictNote } from '../conflict-note'
import { closeEditor } from '../editing'
import { EditorModal } from '../editor-modal'
import { useWording } from '../wording'
import { createEditor, goToLine } from './code-mirror'

const FILE_NAME = 'mcp.json'
const STARTER = '{\n  "mcpServers": {}\n}\n'
const MOST_LISTED = 3

/** The editor knows only `\n`. The file's own line ending is put back on saving. */
const forEditor = (text: string) => text.replace(/\r\n?/g, '\n') || STARTER

function OutsideChange({ before, after }: { before: string; after: string }) {
  const lines = useMemo(() => {
    const patch = structuredPatch('', '', before, after, '', '', { context: 0, timeout: 200 })
    return patch?.hunks.flatMap((hunk) => hunk.lines.filter((line) => /^[+-]/.test(line))).join('\n')
  }, [before, after])
  return <CodeBox className="max-h-20">{lines ?? after}</CodeBox>
}

export function JsonEditor({ line = 1 }: { line?: number }) {
  const t = useText(serverFormText)
  const common = useText(commonText)
  const wording = useWording()
  const config = useApp((state) => state.config)
  const [base, setBase] = useState(config)
  const [text, setText] = useState(() => forEditor(config.text))
  const [diagnostics, setDiagnostics] = useState<Diagnostic[]>([])
  const { busy, problem, run } = useAction()
  const parent = useRef<HTMLDivElement>(null)
  const view = useRef<EditorView>(null)

  const isDirty = text !== forEditor(base.text)
  const isStale = !busy && config.revision !== base.revision

  const open = useEffectEvent((element: HTMLElement) => {
    async function check(current: string) {
      const found = await call('servers.checkText', current)
      setDiagnostics(found.toSorted((one, other) => one.severity.localeCompare(other.severity)))
      return found.map((one) => ({ ...one, to: Math.min(one.to, current.length), message: wording(one) }))
    }
    const editor = createEditor(element, { text, label: FILE_NAME, onText: setText, check })
    goToLine(editor, line)
    return editor
  })
  useEffect(() => {
    const editor = parent.current && open(parent.current)
    view.current = editor
    return () => editor?.destroy()
  }, [])

  function load(next: McpConfig) {
    setBase(next)
    view.current?.dispatch({
      changes: { from: 0, to: view.current.state.doc.length, insert: forEditor(next.text) },
    })
  }
  const follow = useEffectEvent(
    (next: McpConfig) => !isDirty && next.revision !== base.revision && load(next),
  )
  useEffect(() => useApp.subscribe((state) => follow(state.config)), [])

  const save = () =>
    run(async () => {
      const ending = /\r\n?/.exec(base.text)?.[0] ?? '\n'
      await call('servers.saveText', { text: text.replaceAll('\n', ending), revision: base.revision })
      closeEditor()
    })

  const conflict = isStale && (
    <ConflictNote
      text={t('textConflict')}
      onTakeTheirs={() => load(config)}
      onKeepMine={() => setBase(config)}
    >
      <OutsideChange before={base.text} after={config.text} />
    </ConflictNote>
  )
  return (
    <EditorModal
      title={FILE_NAME}
      isDirty={isDirty}
      problem={problem}
      notice={conflict}
      actions={
        <Button look="primary" busy={busy} disabled={!isDirty || isStale} onClick={save}>
          {common('save')}
        </Button>
      }
    >
      <div
        ref={parent}
        className="control h-[70vh] min-h-28 shrink! overflow-hidden p-0 focus-within:border-accent"
      />
      <div role="status" className="flex flex-col gap-1 text-xs empty:hidden">
        {diagnostics.slice(0, MOST_LISTED).map((diagnostic, index) => (
          <button
            key={index}
            onClick={() => view.current && goToLine(view.current, diagnostic.line)}
            className={`text-left wrap-anywhere hover:underline ${diagnostic.severity === 'error' ? 'text-bad' : 'text-warn'}`}
          >
            {wording(diagnostic)}
          </button>
        ))}
        {diagnostics.length > MOST_LISTED && (
          <p className="text-muted">{t('moreFaults', { count: diagnostics.length - MOST_LISTED })}</p>
        )}
      </div>
    </EditorModal>
  )
}

import { lazy, Suspense, useEffect, type DragEvent } from 'react'
import { call } from '../../app/bridge'
import { usePlace } from '../../app/navigation'
import { useApp } from '../../app/state'
import { attempt } from '../../app/toasts'
import { BrowsePane } from './browse/browse-pane'
import { useBrowsing } from './browse/browsing'
import { openEditor, useEditing } from './editing'
import { ServerForm } from './form/server-form'
import { ImportDialog } from './import/import-dialog'
import { listedAs } from './listed'
import { ServerList } from './server-list'
import { ServerPane } from './view/server-pane'

const JsonEditor = lazy(async () => ({ default: (await import('./json/json-editor')).JsonEditor }))

export function ServersPage() {
  const item = usePlace((place) => place.item)
  const name = useApp(({ config }) => (item === undefined ? undefined : listedAs(config, item)?.name))
  const editor = useEditing((state) => state.editor)
  const tab = useBrowsing((state) => state.tab)
  const overview = tab ? <BrowsePane tab={tab} /> : <ServerList />

  // While an editor is open, its text or its undo history may still refer to a secret.
  useEffect(() => {
    if (!editor) attempt(call('servers.tidy'))
  }, [editor])

  function takeFile(event: DragEvent) {
    if (!event.dataTransfer.types.includes('Files') || (editor && editor.kind !== 'import')) return
    event.preventDefault()
    const [file] = event.dataTransfer.files
    if (file && event.type === 'drop') openEditor({ kind: 'import', file })
  }

  return (
    <div className="flex min-h-0 flex-1 flex-col" onDragOver={takeFile} onDrop={takeFile}>
      {name === undefined ? overview : <ServerPane key={name} name={name} />}
      {editor?.kind === 'form' && <ServerForm name={editor.name} />}
      {editor?.kind === 'import' && <ImportDialog file={editor.file} />}
      <Suspense>{editor?.kind === 'json' && <JsonEditor line={editor.line} />}</Suspense>
    </div>
  )
}

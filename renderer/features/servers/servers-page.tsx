import { useEffect, type DragEvent } from 'react'
import { isBundleName } from '@shared/install'
import { usePlace } from '../../app/navigation'
import { useApp } from '../../app/state'
import { attempt } from '../../app/toasts'
import { later } from '../../ui/later'
import { beginInstall, useInstalling } from '../install/installing'
import { BrowsePane } from './browse/browse-pane'
import { useBrowsing } from './browse/browsing'
import { closeEditor, openEditor, useEditing } from './editing'
import { ServerForm } from './form/server-form'
import { ImportDialog } from './import/import-dialog'
import { listedAs } from './listed'
import { tidy } from './removals'
import { ServerList } from './server-list'
import { ServerPane } from './view/server-pane'

const JsonEditor = later(async () => (await import('./json/json-editor')).JsonEditor)
const InstallDialog = later(async () => (await import('../install/install-dialog')).InstallDialog)

export function ServersPage() {
  const item = usePlace((place) => place.item)
  const name = useApp(({ config }) => (item === undefined ? undefined : listedAs(config, item)?.name))
  const editor = useEditing((state) => state.editor)
  const isInstalling = useInstalling((state) => state.attempt !== undefined)
  const tab = useBrowsing((state) => state.tab)
  const overview = tab ? <BrowsePane tab={tab} /> : <ServerList />

  // While an editor is open, its text or its undo history may still refer to a secret.
  useEffect(() => {
    if (!editor) attempt(tidy())
  }, [editor])

  function takeFile(event: DragEvent) {
    if (!event.dataTransfer.types.includes('Files') || (editor && editor.kind !== 'import')) return
    event.preventDefault()
    const [file] = event.dataTransfer.files
    if (!file || event.type !== 'drop' || isInstalling) return
    if (!isBundleName(file.name)) return openEditor({ kind: 'import', file })
    closeEditor()
    void beginInstall(file)
  }

  return (
    <div className="flex min-h-0 flex-1 flex-col" onDragOver={takeFile} onDrop={takeFile}>
      {name === undefined ? overview : <ServerPane key={name} name={name} />}
      {editor?.kind === 'form' && <ServerForm name={editor.name} />}
      {editor?.kind === 'import' && <ImportDialog file={editor.file} />}
      {editor?.kind === 'json' && <JsonEditor line={editor.line} />}
      {isInstalling && <InstallDialog />}
    </div>
  )
}

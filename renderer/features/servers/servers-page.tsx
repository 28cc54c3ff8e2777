import { useEffect } from 'react'
import { call } from '../../app/bridge'
import { usePlace } from '../../app/navigation'
import { useApp } from '../../app/state'
import { attempt } from '../../app/toasts'
import { useEditing } from './editing'
import { ServerForm } from './form/server-form'
import { listedAs } from './listed'
import { ServerList } from './server-list'
import { ServerPane } from './view/server-pane'

export function ServersPage() {
  const item = usePlace((place) => place.item)
  const name = useApp(({ config }) => (item === undefined ? undefined : listedAs(config, item)?.name))
  const editor = useEditing((state) => state.editor)

  // While an editor is open, its text or its undo history may still refer to a secret.
  useEffect(() => {
    if (!editor) attempt(call('servers.tidy'))
  }, [editor])

  return (
    <>
      {name === undefined ? <ServerList /> : <ServerPane key={name} name={name} />}
      {editor?.kind === 'form' && <ServerForm name={editor.name} />}
    </>
  )
}

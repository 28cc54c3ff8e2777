import { create } from 'zustand'

type Editor =
  | { kind: 'form'; name?: string }
  | { kind: 'json'; line?: number }
  | { kind: 'import'; file?: File }

/** The dialog that is open over the Servers page. */
export const useEditing = create<{ editor?: Editor }>(() => ({}))

export const openEditor = (editor: Editor) => useEditing.setState({ editor })

export const closeEditor = () => useEditing.setState({ editor: undefined })

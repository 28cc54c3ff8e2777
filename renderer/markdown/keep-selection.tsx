import { Component, createRef, type ReactNode } from 'react'

/** One end of a selection, both as the browser gives it and as a count of characters into its block. */
interface End {
  node: Node
  offset: number
  block: Element
  characters: number
}

type Ends = [anchor: End, focus: End] | null

/** Reading the selection forces a layout, so an update reads it only if it was last seen nearby. */
let selectedNodes: (Node | null | undefined)[] = []
document.addEventListener('selectionchange', () => {
  selectedNodes = [getSelection()?.anchorNode, getSelection()?.focusNode]
})

function measure(node: Node | null, offset: number): End | undefined {
  const block = (node instanceof Element ? node : node?.parentElement)?.closest('p, li, td, th, pre > *, div')
  if (!node || !block) return undefined
  const before = new Range()
  before.setStart(block, 0)
  before.setEnd(node, offset)
  return { node, offset, block, characters: before.toString().length }
}

function locate({ block, characters }: End): [Node, number] {
  const texts = document.createTreeWalker(block, NodeFilter.SHOW_TEXT)
  let left = characters
  for (let node; (node = texts.nextNode() as Text | null); left -= node.length)
    if (left <= node.length) return [node, left]
  return [block, block.childNodes.length]
}

/** React changes text by replacing it, which collapses a selection inside it. This puts the selection back. */
export class KeepSelection extends Component<{ className?: string; children: ReactNode }> {
  readonly #root = createRef<HTMLDivElement>()

  override getSnapshotBeforeUpdate(): Ends {
    if (!selectedNodes.some((node) => node && (!node.isConnected || this.#root.current?.contains(node))))
      return null
    const selection = getSelection()
    // Setting a selection that is in a text field would take the focus from it.
    if (!selection || document.activeElement?.matches('input, textarea')) return null
    const { anchorNode, anchorOffset, focusNode, focusOffset } = selection
    const anchor = measure(anchorNode, anchorOffset)
    const focus = measure(focusNode, focusOffset)
    return anchor && focus ? [anchor, focus] : null
  }

  override componentDidUpdate(_props: unknown, _state: unknown, ends: Ends) {
    const selection = getSelection()
    if (!selection || !ends?.every(({ block }) => block.isConnected)) return
    const [anchor, focus] = ends
    const isIntact =
      selection.anchorNode === anchor.node &&
      selection.anchorOffset === anchor.offset &&
      selection.focusNode === focus.node &&
      selection.focusOffset === focus.offset
    if (!isIntact) selection.setBaseAndExtent(...locate(anchor), ...locate(focus))
  }

  override render() {
    return <div ref={this.#root} {...this.props} />
  }
}

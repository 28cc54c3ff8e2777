/** A ref for what may appear below the fold. */
export function reveal(element: HTMLElement | null) {
  element?.scrollIntoView({ block: 'nearest' })
}

/**
 * If nothing has the focus, gives it to the dialog that it was in, else to what waits for an answer, to the control
 * marked `data-home`, or to the nearest of `ancestors` that is left.
 */
export function rescueFocus(ancestors: HTMLElement[] = []) {
  if (document.activeElement !== document.body) return
  const left = ancestors.filter((element) => element.checkVisibility())
  const find = (selector: string) => document.querySelector<HTMLElement>(selector)
  const isInDialog = left.some((element) => element.matches('dialog, [role=dialog]'))
  const next = (!isInDialog && (find('[data-waiting]') ?? find('[data-home]'))) || left[0] || find('main')
  if (!next) return
  if (next.tabIndex < 0 && !next.hasAttribute('tabindex')) {
    next.tabIndex = -1
    next.dataset.standIn = ''
  }
  next.focus({ preventScroll: true })
}

/** A ref for a control that may go while it has the focus. */
export function handsFocusOn(control: HTMLElement | null) {
  return () => {
    if (document.activeElement !== control) return
    const ancestors: HTMLElement[] = []
    for (let at = control?.parentElement; at && at !== document.body; at = at.parentElement)
      ancestors.push(at)
    setTimeout(() => rescueFocus(ancestors))
  }
}

/** A ref for a box of text, which is a tab stop only while there is something to scroll to. */
export function tabStopIfScrolls(box: HTMLElement | null) {
  if (!box) return undefined
  const observer = new ResizeObserver(() => {
    if (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) box.tabIndex = 0
    else box.removeAttribute('tabindex')
  })
  observer.observe(box)
  return () => observer.disconnect()
}

/** A ref for what may appear out of sight. */
export function keepInView(element: HTMLElement | null) {
  element?.scrollIntoView({ block: 'nearest' })
}

/**
 * A ref for finished content, which the browser may then skip while it is out of sight. It waits until all of it has
 * been drawn for one whole frame, so that the element has been measured and keeps its true height.
 */
export function skipWhenOffScreen(element: HTMLElement | null) {
  element?.style.setProperty('contain-intrinsic-block-size', 'auto 200px')
  requestAnimationFrame(function check() {
    if (!element?.isConnected) return
    if (element.querySelector('[data-undrawn]')) requestAnimationFrame(check)
    else requestAnimationFrame(() => element.style.setProperty('content-visibility', 'auto'))
  })
}

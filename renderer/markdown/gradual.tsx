import { createContext, use, useCallback, useState, type ReactNode } from 'react'
import { flushSync } from 'react-dom'

/** Characters that are drawn between two looks at the clock, and the milliseconds of a frame that may be spent. */
const BATCH_SIZE = 1500
const FRAME_TIME = 10

/** For a guess at a height. */
const PIXELS_PER_CHARACTER = 0.3

interface Piece {
  size: number
  draw(): void
}

/** Draws what waits a little in each frame, nearest to the view first. */
export function createBacklog() {
  const pieces = new Map<Element, Piece>()
  let frame: number | undefined
  let roundedOff = 0

  /** Gives the pixels by which the text above the view has grown. */
  function drawNearest(root: Element, top: number, bottom: number): number {
    const placed = Array.from(pieces, ([element, piece]) => {
      const box = element.getBoundingClientRect()
      return { piece, isAbove: box.bottom <= top, distance: Math.max(top - box.bottom, box.top - bottom) }
    }).sort((a, b) => a.distance - b.distance)
    const isAbove = placed[0]?.isAbove
    const { height } = root.getBoundingClientRect()
    let size = 0
    flushSync(() => {
      for (const { piece } of placed.filter((other) => other.isAbove === isAbove)) {
        piece.draw()
        if ((size += piece.size) >= BATCH_SIZE) break
      }
    })
    return isAbove ? root.getBoundingClientRect().height - height : 0
  }

  /**
   * Keeps what is being read where it is. The list makes up for some growth by itself, and resize observers are
   * called in the order in which they were made, so this one sees what is left, before the frame is painted.
   */
  function holdAt(top: number, root: Element, scroller: Element) {
    const observer = new ResizeObserver(() => {
      observer.disconnect()
      if (scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop < 1) return
      const offBy = () => root.getBoundingClientRect().top - top + roundedOff
      scroller.scrollTop += offBy()
      roundedOff = offBy() % 1
    })
    observer.observe(root)
  }

  function drawSome() {
    const root = pieces.keys().next().value?.closest('.markdown')
    if (root) {
      const started = performance.now()
      const scroller = root.closest('[role=log]')
      const { top, bottom } = (scroller ?? document.body).getBoundingClientRect()
      const rootTop = root.getBoundingClientRect().top
      let growth = 0
      do growth += drawNearest(root, top + growth, bottom + growth)
      while (pieces.size && performance.now() - started < FRAME_TIME)
      if (scroller && growth) holdAt(rootTop - growth, root, scroller)
    }
    frame = pieces.size ? requestAnimationFrame(drawSome) : undefined
    if (root && !pieces.size) backlog.isOpen = false
  }

  const backlog = {
    /** Once it has been cleared, text that arrives is drawn at once. */
    isOpen: true,
    add(element: Element, piece: Piece) {
      pieces.set(element, piece)
      frame ??= requestAnimationFrame(drawSome)
      return () => void pieces.delete(element)
    },
  }
  return backlog
}

export const BacklogContext = createContext<ReturnType<typeof createBacklog> | undefined>(undefined)

interface GradualProps {
  /** In characters. */
  size: number
  height?: number
  as?: 'div' | 'tbody'
  children: ReactNode
}

/** Within a text too long to draw in one frame, holds the place of its children until their turn. */
export function Gradual({
  size,
  height = size * PIXELS_PER_CHARACTER,
  as: Place = 'div',
  children,
}: GradualProps) {
  const backlog = use(BacklogContext)
  const [isDrawn, setIsDrawn] = useState(!backlog?.isOpen)
  const wait = useCallback(
    (element: Element | null) =>
      element ? backlog?.add(element, { size, draw: () => setIsDrawn(true) }) : undefined,
    [backlog, size],
  )
  return isDrawn ? children : <Place ref={wait} data-undrawn style={{ display: 'block', height }} />
}

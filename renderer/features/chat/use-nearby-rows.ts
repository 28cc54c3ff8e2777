import { useCallback, useEffect, useState, type RefObject } from 'react'
import type { VirtualizerHandle } from 'virtua'
import type { Rows } from './use-rows'

/** Pixels beyond either edge of the view within which rows stay drawn. */
export const NEARBY = 400

/**
 * The rows in and near the view. While it scrolls, the list drops at once whatever it leaves behind, and a row
 * that is dropped for a moment loses its open panels and restarts its app.
 */
export function useNearbyRows(list: RefObject<VirtualizerHandle | null>, { length: count, isCounted }: Rows) {
  const [range, setRange] = useState({ first: 0, last: -1, isCounted })

  const measure = useCallback(() => {
    const view = list.current
    if (!view?.viewportSize) return
    const first = view.findItemIndex(view.scrollOffset - NEARBY)
    const last = view.findItemIndex(view.scrollOffset + view.viewportSize + NEARBY)
    setRange((now) =>
      now.first === first && now.last === last && now.isCounted === isCounted
        ? now
        : { first, last, isCounted },
    )
  }, [list, isCounted])

  // New rows are measured in the next frame.
  useEffect(() => {
    const frame = requestAnimationFrame(measure)
    return () => cancelAnimationFrame(frame)
  }, [measure, count])

  // The earlier rows join at the top once they are counted. All others join at the bottom.
  const isRenumbered = range.isCounted !== isCounted
  const length = isRenumbered ? 0 : Math.max(0, Math.min(range.last + 1, count) - range.first)
  return { rows: Array.from({ length }, (_, at) => range.first + at), measure, isRenumbered }
}

import { scanMarkers, type TextFilter } from './marker-scanner'

/** Passes text on up to the first stop sequence, and nothing after it. */
export function cutAtStop(
  sequences: string[],
  emit: (piece: string) => void,
  onStop: () => void,
): TextFilter {
  let markers = sequences.filter(Boolean)
  let stopped = false
  return scanMarkers({
    markers: () => markers,
    text(piece) {
      if (!stopped) emit(piece)
    },
    marker() {
      markers = []
      stopped = true
      onStop()
    },
  })
}

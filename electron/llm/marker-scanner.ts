export interface TextFilter {
  write(piece: string): void
  /** Releases whatever was held back. */
  end(): void
}

interface Listener {
  /** The markers that matter at this point of the text. */
  markers(): readonly string[]
  text(piece: string): void
  marker(found: string): void
}

function firstMarker(text: string, markers: readonly string[]) {
  let first: { at: number; marker: string } | undefined
  for (const marker of markers) {
    // The one that is complete first wins, as it would if the text came letter by letter.
    const at = (first ? text.slice(0, first.at + first.marker.length - 1) : text).indexOf(marker)
    if (at >= 0) first = { at, marker }
  }
  return first
}

function startOfPossibleMarker(text: string, markers: readonly string[]): number {
  let start = text.length
  for (const marker of markers) {
    let at = text.indexOf(marker.charAt(0), text.length - marker.length + 1)
    while (at >= 0 && !marker.startsWith(text.slice(at))) at = text.indexOf(marker.charAt(0), at + 1)
    if (at >= 0) start = Math.min(start, at)
  }
  return start
}

/** Finds markers however the text is cut, holding back only an ending that could begin one. */
export function scanMarkers(listener: Listener): TextFilter {
  let held = ''

  function release(length: number) {
    const piece = held.slice(0, length)
    held = held.slice(length)
    if (piece) listener.text(piece)
  }

  return {
    write(piece) {
      held += piece
      for (let found; (found = firstMarker(held, listener.markers()));) {
        release(found.at)
        held = held.slice(found.marker.length)
        listener.marker(found.marker)
      }
      release(startOfPossibleMarker(held, listener.markers()))
    },
    end: () => release(held.length),
  }
}

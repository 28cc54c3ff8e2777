import type { Output } from './adapter'
import { scanMarkers, type TextFilter } from './marker-scanner'

const open = '<think>'
const close = '</think>'

const markers = {
  start: [open, close],
  thinking: [close],
  // A template that opens the tag itself leaves an orphan. One in code, or after `<think>`, is the answer's subject.
  untagged: [open, `\`${close}`, close],
  answer: [],
}

/** Sends a leading `<think>` block to reasoning and the rest to text. */
export function splitThinking(output: Output): TextFilter {
  let state: keyof typeof markers = 'start'
  let blank = ''
  let afterTag = false

  const scanner = scanMarkers({
    markers: () => markers[state],
    text(piece) {
      const text = afterTag ? piece.replace(/^[\r\n]+/, '') : piece
      if (!text) return
      afterTag = false
      if (state === 'thinking') output.reasoning(text)
      else if (state !== 'start') output.text(text)
      else if (!text.trim()) blank += text
      else {
        state = 'untagged'
        output.text(blank + text)
      }
    },
    marker(found) {
      const quoted = state === 'untagged' && found !== close
      if (quoted) output.text(found)
      afterTag = !quoted && state !== 'untagged'
      state = found === open && !quoted ? 'thinking' : 'answer'
    },
  })

  return {
    write: scanner.write,
    end() {
      scanner.end()
      if (state === 'start' && blank) output.text(blank)
    },
  }
}

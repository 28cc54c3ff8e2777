import type { Output } from './adapter'
import { scanMarkers, type TextFilter } from './marker-scanner'

const open = '<think>'
const close = '</think>'
const closeInCode = `\`${close}`

// A template that opens the tag itself leaves an orphan. One in code, or after `<think>`, is the answer's subject.
const anyTag = [open, closeInCode, close]
const markers = { start: anyTag, thinking: [close], untagged: anyTag, answer: [] }

/** Sends a leading `<think>` block, or what precedes an orphan `</think>`, to reasoning and the rest to text. */
export function splitThinking(output: Output): TextFilter {
  let state: keyof typeof markers = 'start'
  let blank = ''
  let afterTag = false

  function pass(piece: string) {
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
  }

  const scanner = scanMarkers({
    markers: () => markers[state],
    text: pass,
    marker(found) {
      if (found === closeInCode || (found === open && state === 'untagged')) pass(found)
      const isOrphan = found === close && state === 'untagged'
      if (isOrphan) output.textWasReasoning()
      afterTag = isOrphan || state !== 'untagged'
      state = state === 'start' && found === open ? 'thinking' : 'answer'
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

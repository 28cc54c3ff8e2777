import { useEffect, type RefObject } from 'react'
import type { VirtualizerHandle } from 'virtua'
import { patternOf } from '@shared/search'
import type { Rows } from '../chat/use-rows'
import { usePendingJump } from './jump'

const MOST_MARKS = 200
/** Frames for which the target must stand still: rows are measured, and Markdown loads, after they are first drawn. */
const STEADY_FRAMES = 15
const MOST_FRAMES = 300

interface Transcript {
  chatId: string
  scroller: RefObject<HTMLElement | null>
  list: RefObject<VirtualizerHandle | null>
  rows: Rows
  stopFollowing(): void
}

function mark(row: Element, terms: string[]): Range | undefined {
  const pattern = patternOf(terms)
  const ranges: Range[] = []
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT)
  while (walker.nextNode() && ranges.length < MOST_MARKS) {
    const node = walker.currentNode
    for (const { index, 0: found } of (node.nodeValue ?? '').matchAll(pattern).take(MOST_MARKS)) {
      const range = new Range()
      range.setStart(node, index)
      range.setEnd(node, index + found.length)
      ranges.push(range)
    }
  }
  CSS.highlights.set('found', new Highlight(...ranges))
  return ranges[0]
}

/** Scrolls the transcript to a search match or a waiting card. */
export function useJump({ chatId, scroller, list, rows, stopFollowing }: Transcript) {
  const jump = usePendingJump((state) => (state.jump?.chatId === chatId ? state.jump : undefined))
  const { id = '', row: index = jump?.row } = (jump && rows.find(jump.isTarget)) ?? {}

  useEffect(() => {
    const view = scroller.current
    if (!jump || !view || index === undefined) return undefined
    const arrive = () => usePendingJump.setState({ jump: undefined })
    let [steady, frames, frame] = [0, 0, 0]

    function step(terms: string[], element: HTMLElement, messageId: string) {
      const row = element.querySelector(`[data-message="${CSS.escape(messageId)}"]`)
      const card = row?.querySelector<HTMLElement>('[data-waiting]')
      const target = row && ((terms.length ? mark(row, terms) : card) ?? row)
      const { top, height } = element.getBoundingClientRect()
      const offset = target ? target.getBoundingClientRect().top - top : undefined
      if (offset !== undefined && offset >= 0 && offset < height * 0.9) steady++
      else {
        steady = 0
        stopFollowing()
        element.scrollTop =
          offset === undefined
            ? (list.current?.getItemOffset(index ?? 0) ?? 0)
            : element.scrollTop + offset - height / 3
      }
      if (steady === 1) (terms.length ? element : card)?.focus({ preventScroll: true })
      const isDrawn = !row?.querySelector('[data-undrawn]')
      if (isDrawn && (steady >= STEADY_FRAMES || ++frames >= MOST_FRAMES)) arrive()
      else frame = requestAnimationFrame(() => step(terms, element, messageId))
    }

    if (jump.terms.length) stopFollowing()
    step(jump.terms, view, id)
    // Whatever the person does next wins over holding the target in view.
    const listening = new AbortController()
    const options = { signal: listening.signal, passive: true, capture: true }
    addEventListener('wheel', arrive, options)
    addEventListener('pointerdown', arrive, options)
    addEventListener('keydown', () => steady > 0 && arrive(), options)
    return () => {
      cancelAnimationFrame(frame)
      listening.abort()
    }
  }, [jump, id, index, scroller, list, stopFollowing])
}

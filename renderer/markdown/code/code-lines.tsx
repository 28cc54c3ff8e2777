import { memo, useEffect, useMemo, useReducer, useState } from 'react'
import { tabStopIfScrolls } from '../../ui/focus'
import { Gradual } from '../gradual'
import { KeepSelection } from '../keep-selection'
import type { Token } from './highlight-worker'
import { createHighlighter, type Highlighter } from './highlighter'
import type { Language } from './languages'

/** While code arrives, its colours wait this long to share a frame with the next text. */
const SHARE_FRAME_WITHIN = 100

/** Pixels, as the style sheet has it. */
const LINE_HEIGHT = 20

const Line = memo(function Line({ text, tokens }: { text: string; tokens?: Token[] }) {
  // Colours are never allowed to change what the code says.
  if (tokens?.map(([content]) => content).join('') !== text) return `${text}\n`
  return (
    <>
      {tokens.map(([content, color], index) =>
        color ? (
          <span key={index} style={{ color }}>
            {content}
          </span>
        ) : (
          content
        ),
      )}
      {'\n'}
    </>
  )
})

function createColours() {
  const tokens: Token[][] = []
  let asked = 0
  let answered = Promise.resolve()
  return {
    tokens,
    /** Settles when all the lines given so far have their colours. */
    add(highlighter: Highlighter, lines: string[]) {
      const from = asked
      if (lines.length <= from) return answered
      asked = lines.length
      answered = highlighter.more(lines.slice(from)).then((coloured) => {
        for (const [index, line] of coloured.entries()) tokens[from + index] = line
      })
      return answered
    },
  }
}

const Part = memo(function Part(props: { text: string; isOpen: boolean; highlighter?: Highlighter }) {
  const { text, isOpen, highlighter } = props
  const lines = useMemo(() => text.split('\n').slice(0, -1), [text])
  const [colours] = useState(createColours)
  const [, redraw] = useReducer((count: number) => count + 1, 0)

  useEffect(() => {
    if (!highlighter) return undefined
    let isCurrent = true
    // The last line may yet grow, and each line is coloured once.
    void colours.add(highlighter, isOpen ? lines.slice(0, -1) : lines).then(() => {
      setTimeout(() => isCurrent && redraw(), isOpen ? SHARE_FRAME_WITHIN : 0)
    })
    return () => void (isCurrent = false)
  }, [highlighter, colours, lines, isOpen])

  return (
    <Gradual size={text.length} height={lines.length * LINE_HEIGHT}>
      <KeepSelection>
        {lines.map((line, index) => (
          <Line key={index} text={line} tokens={colours.tokens[index]} />
        ))}
      </KeepSelection>
    </Gradual>
  )
})

export function CodeLines({
  language,
  parts,
  isOpen,
}: {
  language?: Language
  parts: string[]
  isOpen: boolean
}) {
  const highlighter = useMemo(() => language && createHighlighter(language), [language])
  useEffect(() => highlighter?.close, [highlighter])
  return (
    <pre ref={tabStopIfScrolls}>
      {parts.map((text, index) => (
        <Part
          key={index}
          text={text}
          isOpen={isOpen && index === parts.length - 1}
          highlighter={highlighter}
        />
      ))}
    </pre>
  )
}

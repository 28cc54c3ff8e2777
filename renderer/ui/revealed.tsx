import type { ComponentProps } from 'react'
import { tabStopIfScrolls } from './focus'

/** Controls, format characters, odd spaces and fillers: all that draws as nothing or reorders its neighbours. */
const HIDDEN = /((?![\t\n \u3000])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u

/** Past this many, marks are plain text, which costs no element each. */
const MOST_MARKS = 500

const codeOf = (character: string) =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`

export const hasHidden = (text: string) => HIDDEN.test(text)

/** Text in which nothing can hide. */
export function Revealed({ text }: { text: string }) {
  const pieces = text.split(HIDDEN)
  if (pieces.length > MOST_MARKS * 2) {
    return pieces.map((piece, index) => (index % 2 ? `⟨${codeOf(piece)}⟩` : piece)).join('')
  }
  return pieces.map((piece, index) =>
    index % 2 ? (
      <mark
        key={index}
        className="mx-px rounded-sm bg-warn-soft px-0.5 font-mono text-[10px] text-warn ring-1 ring-warn/40"
      >
        {codeOf(piece)}
      </mark>
    ) : (
      piece
    ),
  )
}

export function CodeBox({ className = 'max-h-72', ...props }: ComponentProps<'pre'>) {
  return (
    <pre
      ref={tabStopIfScrolls}
      className={`overflow-y-auto rounded-md bg-sunken px-2.5 py-2 text-xs whitespace-pre-wrap wrap-anywhere ${className}`}
      {...props}
    />
  )
}

import { createCssVariablesTheme, createHighlighterCoreSync, type GrammarState } from 'shiki/core'
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript'
import { grammars } from './grammars'
import type { Language } from './languages'

export type Token = [text: string, colour?: string]

/** More lines of a code block. Without `lines`, the block is gone. */
export interface Job {
  block: number
  language: Language
  lines?: string[]
}

const theme = createCssVariablesTheme({ variablePrefix: '--code-' })
const highlighter = createHighlighterCoreSync({
  themes: [theme],
  langs: [],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
})
const states = new Map<number, GrammarState | undefined>()
const loaded = new Set<Language>()

async function highlight({ block, language, lines }: Job): Promise<Token[][]> {
  if (!lines) {
    states.delete(block)
    return []
  }
  if (!loaded.has(language)) await highlighter.loadLanguage(grammars[language]())
  loaded.add(language)
  const { tokens, grammarState } = highlighter.codeToTokens(lines.join('\n'), {
    lang: language,
    theme,
    grammarState: states.get(block),
    tokenizeMaxLineLength: 1000,
    // A grammar's first lines also pay for compiling its patterns.
    tokenizeTimeLimit: 5000,
  })
  states.set(block, grammarState)
  return tokens.map((line) => {
    const merged: Token[] = []
    for (const { content, color } of line) {
      const colour = color === 'var(--code-foreground)' ? undefined : color
      const last = merged.at(-1)
      if (last && (last[1] === colour || !content.trim())) last[0] += content
      else merged.push([content, colour])
    }
    return merged
  })
}

// Every job gets one answer, in order. Lines that get no tokens stay plain.
let queue = Promise.resolve()
addEventListener('message', ({ data }: MessageEvent<Job>) => {
  queue = queue
    .then(() => highlight(data))
    .catch(() => [])
    .then((tokens) => postMessage(tokens))
})

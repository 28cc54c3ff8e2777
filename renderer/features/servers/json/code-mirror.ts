import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { json } from '@codemirror/lang-json'
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language'
import { linter, lintGutter, lintKeymap, type Diagnostic } from '@codemirror/lint'
import {
  Decoration,
  EditorView,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view'
import { tags } from '@lezer/highlight'

const CHECK_DELAY_MS = 200

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--color-link)' },
  { tag: tags.string, color: 'var(--color-good)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--color-warn)' },
])

const theme = EditorView.theme({
  '&': { height: '100%', fontSize: 'var(--text-xs)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--font-mono)', lineHeight: '1.6' },
  '& .cm-content': { caretColor: 'var(--color-ink)' },
  '& .cm-gutters': { background: 'var(--color-sunken)', color: 'var(--color-muted)', border: 'none' },
  '& .cm-tooltip, & .cm-panels': {
    background: 'var(--color-raised)',
    color: 'var(--color-ink)',
    borderColor: 'var(--color-edge)',
  },
  '.cm-diagnostic': { maxWidth: '28rem' },
  '.cm-comment, .cm-comment *': { color: 'var(--color-muted) !important' },
})

/** JSON's grammar has no comments. Strings are matched too, so that `//` in an address is not taken for one. */
const commentMatcher = new MatchDecorator({
  regexp: /"(?:[^"\\]|\\.)*"?|\/\/.*|\/\*.*?(?:\*\/|$)/g,
  decoration: ([text]) => (text.startsWith('"') ? null : Decoration.mark({ class: 'cm-comment' })),
})

const comments = ViewPlugin.define(
  (view) => ({
    marks: commentMatcher.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = commentMatcher.updateDeco(update, this.marks)
    },
  }),
  { decorations: ({ marks }) => marks },
)

export interface EditorOptions {
  text: string
  label: string
  onText(text: string): void
  check(text: string): Promise<Diagnostic[]>
}

export function createEditor(parent: HTMLElement, { text, label, onText, check }: EditorOptions): EditorView {
  return new EditorView({
    parent,
    doc: text,
    extensions: [
      json(),
      comments,
      syntaxHighlighting(colours),
      theme,
      lintGutter(),
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap.filter(({ key }) => key === 'F8')]),
      linter(({ state }) => check(state.doc.toString()), { delay: CHECK_DELAY_MS }),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onText(state.doc.toString())),
    ],
  })
}

export function goToLine(view: EditorView, line: number) {
  const { from } = view.state.doc.line(Math.min(line, view.state.doc.lines))
  view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) })
  view.focus()
}

import { renderToString } from 'katex'
import type { Nodes } from 'mdast'
import { isOpenable } from '@shared/links'
import { parse } from '../../markdown/parse'
import style from './exported-page.css?raw'
import type { Outline, Piece } from './outline'
import { writeTurns } from './write-turns'

const POLICY =
  "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
const LONGEST_FORMULA = 10_000

const TAGS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  blockquote: 'blockquote',
  strong: 'strong',
  emphasis: 'em',
  delete: 'del',
  tableRow: 'tr',
  tableCell: 'td',
}

const escape = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
const code = (text: string) => `<pre><code>${escape(text)}</code></pre>`

const link = (url: string, inside: string) =>
  isOpenable(url) ? `<a href="${escape(url)}" rel="noreferrer">${inside}</a>` : inside

function formula(source: string, displayMode: boolean): string {
  if (source.length > LONGEST_FORMULA) return code(source)
  // MathML needs no font or style sheet.
  return renderToString(source, {
    displayMode,
    output: 'mathml',
    throwOnError: false,
    strict: 'ignore',
    maxSize: 20,
  })
}

function draw(node: Nodes): string {
  const inside = 'children' in node ? node.children.map(draw).join('') : ''
  const within = (tag: string, attributes = '') => `<${tag}${attributes}>${inside}</${tag}>`
  switch (node.type) {
    case 'heading':
      return within(`h${Math.min(node.depth + 2, 6)}`)
    case 'list':
      return node.ordered ? within('ol', ` start="${node.start ?? 1}"`) : within('ul')
    case 'listItem':
      return within(
        'li',
        typeof node.checked === 'boolean' ? ` style="list-style: '${node.checked ? '☑' : '☐'} '"` : '',
      )
    case 'table':
      return `<table>${inside.replace(/^.*?<\/tr>/s, (head) => head.replace(/(<\/?)td>/g, '$1th>'))}</table>`
    case 'code':
      return code(node.value)
    case 'inlineCode':
      return `<code>${escape(node.value)}</code>`
    case 'math':
    case 'inlineMath':
      return formula(node.value, node.type === 'math')
    case 'link':
      return link(node.url, inside)
    // Loading a picture from the web would tell its host that the page was opened.
    case 'image':
      return link(node.url, escape(node.alt || node.url))
    case 'definition':
      return `<p class="note">[${escape(node.identifier)}] ${link(node.url, escape(node.url))}</p>`
    case 'footnoteDefinition':
      return `<div class="note">[${escape(node.identifier)}] ${inside}</div>`
    case 'linkReference':
    case 'imageReference':
    case 'footnoteReference':
      return `${inside}<sup>[${escape(node.identifier)}]</sup>`
    case 'break':
      return '<br>'
    case 'thematicBreak':
      return '<hr>'
    default: {
      const tag = TAGS[node.type]
      return tag ? within(tag) : inside + ('value' in node ? escape(node.value).replaceAll('\n', '<br>') : '')
    }
  }
}

function write(piece: Piece): string {
  switch (piece.kind) {
    case 'markdown':
      return parse(piece.text).map(draw).join('\n')
    case 'code':
      return code(piece.text)
    case 'picture':
      return `<p><img alt="${escape(piece.text)}" src="${escape(piece.dataUrl)}"></p>`
    case 'fold':
      return `<details><summary>${escape(piece.text)}</summary>${piece.pieces.map(write).join('\n')}</details>`
    default:
      return `<p class="${piece.kind}">${escape(piece.text)}</p>`
  }
}

/** One file that runs nothing and loads nothing. */
export async function toHtml({ title, language, turns }: Outline): Promise<string> {
  const articles = await writeTurns(turns, ({ heading, isUser, pieces }) => {
    const body = [`<h2 class="speaker">${escape(heading)}</h2>`, ...pieces.map(write)].join('\n')
    return `<article${isUser ? ' class="user"' : ''}>${body}</article>`
  })
  return `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width">
<title>${escape(title)}</title>
<style>${style}</style>
<h1>${escape(title)}</h1>
${articles.join('\n')}
</html>
`
}

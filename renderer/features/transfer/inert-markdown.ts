import type { Nodes } from 'mdast'
import remarkGfm from 'remark-gfm'
import remarkParse from 'remark-parse'
import { unified } from 'unified'
import { isOpenable } from '@shared/links'
import { isQuickToParse } from '../../markdown/parse'

/** Unlike the app's own, it reads HTML and knows no maths, as other programs do. */
const commonReader = unified().use(remarkParse).use(remarkGfm).freeze()

/** An escape can change how the rest is read, so the text is read again after each round of them. */
const MOST_ROUNDS = 4
const END = '\n\nEnd'

/** What can be read in more than one way: HTML, pictures, links, definitions and fences. */
const NOTABLE = /[<[]|```|~~~/
/** The start of a tag or a picture. */
const OPENING = /<(?=[A-Za-z/!?])|!(?=\[)/g

/** A backslash would not do: a bare address before it takes it in, and `\[` opens maths. */
const ENTITIES: Record<string, string> = { '<': '&lt;', '!': '&#33;', '[': '&#91;' }

export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}\n${text}\n${fence}`
}

const startsProgram = (url: string) => URL.canParse(url) && !isOpenable(url)

const nodesOf = (node: Nodes): Nodes[] => [
  node,
  ...('children' in node ? node.children.flatMap(nodesOf) : []),
]

const spanOf = ({ position }: Nodes) => [position?.start.offset ?? 0, position?.end.offset ?? 0] as const

/** The offsets of the characters that make the text run, load or start something. */
function activeOffsets(tree: Nodes, text: string): Set<number> {
  const nodes = nodesOf(tree)
  const types = Array<string>(text.length)
  for (const node of nodes)
    if (/^(html|code|inlineCode)$/.test(node.type)) types.fill(node.type, ...spanOf(node))
  const openings = [...text.matchAll(OPENING)].filter(
    // Also a picture that has no address yet, because another message could define one.
    ({ 0: found, index }) => (found === '<' && types[index] === 'html') || (found === '!' && !types[index]),
  )
  const programLinks = nodes.filter(
    (node) => /^(link|definition)$/.test(node.type) && 'url' in node && startsProgram(node.url),
  )
  return new Set([...openings.map(({ index }) => index), ...programLinks.map((node) => spanOf(node)[0])])
}

/**
 * The same Markdown, in which no reader finds HTML, a picture to fetch or a link that starts a program, and which
 * does not swallow what follows it. Where that cannot be made sure, it is given as code.
 */
export function inertMarkdown(original: string): string {
  if (!NOTABLE.test(original)) return original
  let text = original
  for (let round = 0; round < MOST_ROUNDS && isQuickToParse(text); round++) {
    const tree = commonReader.parse(text + END)
    const offsets = activeOffsets(tree, text)
    const last = tree.children.at(-1)
    if (offsets.size)
      text = text.replace(/[<![]/g, (sign, at: number) => (offsets.has(at) && ENTITIES[sign]) || sign)
    else if (last?.type !== 'code') return text
    // An answer that was cut off inside code.
    else text += `\n${/`+|~+/.exec(text.slice(spanOf(last)[0]))?.[0]}`
  }
  return fenced(original)
}

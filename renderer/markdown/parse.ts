import type { Nodes, RootContent } from 'mdast'
import { mathFromMarkdown } from 'mdast-util-math'
import { math } from 'micromark-extension-llm-math'
import remarkCjkFriendly from 'remark-cjk-friendly/parseOnly'
import remarkGfm from 'remark-gfm'
import remarkParse from 'remark-parse'
import { unified } from 'unified'

declare module 'micromark-util-types' {
  interface TokenTypeMap {
    literalAutolink: 'literalAutolink'
    literalAutolinkHttp: 'literalAutolinkHttp'
    literalAutolinkWww: 'literalAutolinkWww'
  }
}

type Extension = ReturnType<typeof math>
type Constructs = NonNullable<Extension['text']>
type Construct = Exclude<Constructs[string], unknown[] | undefined>

/** Past these, a part is shown as plain text: the parser's time grows faster than its input. */
export const LIMITS = { characters: 50_000, lines: 2000, depth: 40, columns: 100, inlineMarks: 1000 }

const DEEP_LINE = new RegExp(
  String.raw`^(?:[ \t]*(?:>|(?:[-*+]|\d+[.)])[ \t]|\[\^[^\]]*\]:)){${LIMITS.depth}}`,
  'm',
)

/** The text being parsed. A tokenizer cannot look ahead, and the rules below must. */
let source = ''

function matchAt(pattern: RegExp, offset: number): string | undefined {
  pattern.lastIndex = offset
  return pattern.exec(source)?.[0]
}

/** Lets the construct for each character start only where its pattern matches. */
function guard(constructs: Constructs | undefined, patterns: Record<string, RegExp>): Constructs {
  const guarded = { ...constructs }
  for (const [character, pattern] of Object.entries(patterns)) {
    const construct = guarded[character.charCodeAt(0)] as Construct
    guarded[character.charCodeAt(0)] = {
      ...construct,
      tokenize(effects, ok, nok) {
        return matchAt(pattern, this.now().offset) ? construct.tokenize.call(this, effects, ok, nok) : nok
      },
    } satisfies Construct
  }
  return guarded
}

// `$x$` and `$ x $` are maths. In `$5 and $10`, `5$ or 6$` and `$HOME/$USER` the signs do not face each other.
const INLINE_MATH =
  /\$\$|(?<!\d)\$(?![\d.]+[，。；、\p{sc=Han}])(?:[^\s$](?:[^$\n]*[^\s$])?| [^$\n]+ )\$(?![\dA-Za-z])/uy

const ADDRESS = /(?:https?:\/\/|www\.)[\w@:-][\w.@:-]*(?:[/?#](?:[!#-;=?-Z^_a-z~]|[\p{L}\p{N}])*)?/iuy

function trimAddress(address: string): string {
  let unmatched = address.split(')').length - address.split('(').length
  let end = address.length
  while (/[!'*,.:;?_~]/.test(address.charAt(end - 1)) || (address[end - 1] === ')' && unmatched-- > 0)) end--
  return address.slice(0, end)
}

/** GFM's own rule runs on to the next space, and Chinese has none. */
const bareLink: Construct = {
  name: 'bareLink',
  previous: (code) => !/[A-Za-z\d]/.test(String.fromCharCode(code ?? 0)),
  tokenize(effects, ok, nok) {
    const address = trimAddress(matchAt(ADDRESS, this.now().offset) ?? '')
    if (!/^(?:https?:\/\/|www\.)./i.test(address)) return nok
    const type = /^w/i.test(address) ? 'literalAutolinkWww' : 'literalAutolinkHttp'
    let left = address.length
    effects.enter('literalAutolink')
    effects.enter(type)
    return function inside(code) {
      effects.consume(code)
      if (--left) return inside
      effects.exit(type)
      effects.exit('literalAutolink')
      return ok
    }
  },
}

function createParser(disabled: string[]) {
  const { flow, text } = math()
  const extension: Extension = {
    flow: guard(flow, { $: /\$\$+[ \t]*$/my }),
    text: {
      ...guard(text, { $: INLINE_MATH, '\\': /(?<!\\)\\[([]/y }),
      ...Object.fromEntries(['h', 'H', 'w', 'W'].map((letter) => [letter.charCodeAt(0), bareLink])),
    },
    disable: { null: ['htmlFlow', 'htmlText', 'protocolAutolink', 'wwwAutolink', ...disabled] },
  }
  return unified()
    .use(remarkParse)
    .data({ micromarkExtensions: [extension], fromMarkdownExtensions: [mathFromMarkdown()] })
    .use(remarkGfm, { singleTilde: false })
    .use(remarkCjkFriendly)
    .freeze()
}

const fullParser = createParser([])
const blockParser = createParser([
  'attention',
  'strikethrough',
  'labelStartLink',
  'labelStartImage',
  'labelEnd',
  'gfmFootnoteCall',
  'gfmPotentialFootnoteCall',
  'codeText',
  'mathText',
  'mathTexText',
])

/** Marks the maths that asks for a line of its own, and tells whether the tree is small enough to draw. */
function inspect(node: Nodes, depth: number): boolean {
  // Short rows are filled with empty cells, so a few characters could ask for millions of them.
  if (node.type === 'table' && (node.align?.length ?? 0) > LIMITS.columns) return false
  if (node.type === 'inlineMath' && matchAt(/\$\$|\\\[/y, node.position?.start.offset ?? 0))
    Object.assign(node, { type: 'math' })
  return (
    depth <= LIMITS.depth &&
    (!('children' in node) || node.children.every((child) => inspect(child, depth + 1)))
  )
}

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0

const isTooLarge = (text: string) =>
  text.length > LIMITS.characters || count(text, /\r\n?|\n/g) > LIMITS.lines || DEEP_LINE.test(text)

const hasManyMarks = (text: string) => count(text, /[*_~[\]`$]|\\\(/g) > LIMITS.inlineMarks

/** For a whole message, whose marks cost only as much as those of one paragraph do. */
export const isQuickToParse = (text: string) => !isTooLarge(text) && !text.split('\n\n').some(hasManyMarks)

/** `labels` are those of the links and footnotes that the text uses and other parts define. */
export function parse(text: string, labels: string[] = []): RootContent[] {
  const plain: RootContent[] = [{ type: 'paragraph', children: [{ type: 'text', value: text.trimEnd() }] }]
  if (isTooLarge(text)) return plain

  // The rule keeps the text from being read as more of the last definition.
  source =
    `${labels.map((label) => `[${label}]: x\n\n`).join('')}${labels.length ? '***\n' : ''}${text}`.replace(
      /^\uFEFF/,
      '',
    )
  const parser = hasManyMarks(text) ? blockParser : fullParser
  const tree = parser.parse(source)
  return inspect(tree, 0) ? tree.children.slice(labels.length && labels.length + 1) : plain
}

import assert from 'node:assert'
import { createDefinitionFinder, labelsUsed } from '../../../../renderer/markdown/definitions'
import { parse } from '../../../../renderer/markdown/parse'
import { createReader } from '../../../../renderer/markdown/reader'
import { mutateText } from '../mutations'

const SAMPLES = [
  '# 标题\n\nSome **bold**, `code`, $x^2$ and [a link](https://example.com/a_(b)). 第二句。See www.example.com[^1]',
  '- one\n  - [x] two\n\n    ```js\n    a()\n    ```\n1. three\n\n> quoted\n> more\n\n---\n',
  '| a | b |\n|:--|--:|\n| 1 | `2` |\n\n[site]: https://example.com "Title"\n[^1]: A note on [site].\n',
  '```python\nprint(1)\n```\n\n$$\n\\frac{a}{b}\n$$\n\n\\[ x \\] and \\(y\\) ![alt](a.png)\nTitle\n===\n',
]

const WORDS = [
  ...['**…**', '*…*', '~~…~~', '[…](a)', '![…]', '\\(…\\)', '\\[…\\]', '$$', '```', '~~~', '> ', '- ', '1. '],
  ...[
    '\n\n',
    '|-',
    'a|',
    '[a№]: b\n',
    '[^№]',
    ']:',
    'https://a',
    'a@b.',
    'A. ',
    '好。',
    '&amp;',
    '<a ',
    '* ',
  ],
]

export function markdownCase(dice) {
  const text = mutateText(dice, dice.pick(SAMPLES), WORDS)
  const pieces = dice.pieces(text)
  return () => {
    const read = createReader()
    let streamed = ''
    for (const piece of pieces) read((streamed += piece), true)
    const blocks = read(text, false)
    assert.deepEqual(blocks, createReader()(text, false), 'The blocks depend on how the text was cut')
    const definitions = createDefinitionFinder()(blocks)
    const parts = blocks.flatMap(({ kind, head, parts: all }) =>
      kind === 'code' || kind === 'math' ? [] : all.map((part) => (kind === 'table' ? head + part : part)),
    )
    // Each part is parsed alone, so a few tell as much as thousands.
    for (const part of new Set([...parts.slice(0, 10), ...parts.slice(-3)]))
      parse(part, labelsUsed(part, definitions))
  }
}

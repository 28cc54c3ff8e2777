import fc from 'fast-check'
import { renderToStaticMarkup } from 'react-dom/server'
import { describe, expect, test, vi } from 'vitest'
import { BlockView } from './block-view'
import { createDefinitionFinder } from './definitions'
import { DefinitionsContext, drawAll } from './nodes'
import { LIMITS, parse } from './parse'
import { createReader } from './reader'

// These need a window, and are tested in one.
vi.mock('./code/code-block', () => ({
  CodeBlock: ({ language, parts }) => <pre lang={language}>{parts.join('').replace(/\n$/, '')}</pre>,
}))
vi.mock('../ui/remote-image', () => ({ RemoteImage: ({ url }) => <i data-remote={url} /> }))
vi.mock('../ui/image-viewer', () => ({}))
vi.mock('./formula', () => new Promise(() => {}))

const markup = (definitions, children) =>
  renderToStaticMarkup(<DefinitionsContext value={definitions}>{children}</DefinitionsContext>)
    .replaceAll(/<\/tbody><tbody>| title="[^"]*"/g, '')
    .replaceAll(/<span class="(formula )?text-muted">(.*?)<\/span>/gs, (_, block, tex) =>
      block ? `⟦${tex}⟧` : `⟨${tex}⟩`,
    )

/** Shows the text as it stood after each chunk, and then as finished. */
function stream(chunks) {
  const read = createReader()
  const find = createDefinitionFinder()
  let text = ''
  const states = [...chunks.map((chunk) => read((text += chunk), true)), read(text, false)]
  return states.map((blocks) => {
    const definitions = find(blocks)
    const views = blocks.map((block, index) => <BlockView key={index} block={block} isLast={false} />)
    return { blocks, html: () => markup(definitions, views) }
  })
}

function onePass(text) {
  const blocks = createReader()(text, false)
  const views = blocks.map((block, index) => <BlockView key={index} block={block} isLast={false} />)
  return markup(createDefinitionFinder()(blocks), views)
}

const cut = (text, sizes) => {
  const chunks = []
  for (let at = 0; at < text.length; at += chunks.at(-1).length)
    chunks.push(text.slice(at, at + sizes[chunks.length % sizes.length]))
  return chunks
}

const SAMPLES = [
  '# Title',
  'Underlined\n---',
  'Some **bold**, `code` and ~~gone~~ text,\non two lines.',
  '见 [手册][Docs]、[docs] 和注释[^n]。',
  '[docs]: https://example.com/docs',
  '[^n]: A note.\n\n    Its second paragraph.',
  '- one\n- two\n  - inner\n\n  more of two\n- [x] three',
  '3. three\n   ```js\n   a\n\n   - b\n   ```\n4. four\nlazy',
  '1) item\n'.repeat(60).trim(),
  '> quote\n> - item\n>\n> ```\n> x\n> ```',
  '```py\nx = 1\n\n# not a heading\n| a |\n|-|\n```',
  '````md\n```\ninner\n```\n````',
  `~~~\n${'line\n'.repeat(200)}~~~`,
  `Before\n| a | b \\| c |\n|:-|-:|\n${'| [docs] | *2* |\n'.repeat(30)}| short |`,
  'a | b\n--|--\n1 | 2',
  '$$\nx^2\n\n- y\n$$',
  '\\[\nx\n\\]',
  '***',
  'Then:\n\n    indented\n\n    code',
]

const soup = fc
  .array(
    fc.oneof(
      {
        weight: 20,
        arbitrary: fc.constantFrom(
          ...'\n\n\n  \t\r*_`~$|->#[]()\\^:!=a1.，😀',
          '```',
          '$$',
          '\n\n',
          '1. ',
          '- ',
        ),
      },
      { weight: 3, arbitrary: fc.constantFrom(...SAMPLES) },
      { weight: 1, arbitrary: fc.constantFrom('这是一句话。'.repeat(450), 'A **long** one. '.repeat(100)) },
    ),
    { maxLength: 40, size: 'max' },
  )
  .map((pieces) => pieces.join(''))

describe('streaming', () => {
  test('ends as one pass does, however the text is cut', () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1 })
    fc.assert(
      fc.property(soup, sizes, (text, lengths) => {
        const last = stream(cut(text, lengths)).at(-1)
        expect(last.blocks).toEqual(createReader()(text, false))
        expect(last.html()).toBe(onePass(text))
      }),
    )
  })

  test('parts parsed alone read as the whole document does', () => {
    fc.assert(
      fc.property(fc.shuffledSubarray(SAMPLES, { maxLength: 8 }), (samples) => {
        const text = samples.join('\n\n')
        const definitions = createDefinitionFinder()([
          { kind: 'text', head: '', parts: [text], defines: true },
        ])
        expect(onePass(text)).toBe(markup(definitions, drawAll(parse(text), {})))
      }),
    )
  })

  test.each([
    'Some **bold** and *slanted* and `code` and ~~gone~~.',
    '**注意：**这里有[链接](https://example.com/a)和![图](https://example.com/b.png)。',
    'Sum $x^2$ and \\(\\alpha\\) and $$y$$ done',
    'Text\n- one\n- [x] two\n\n## Next\n\n---\n\n1. a',
    'Text\n\n| a | b |\n|---|---|\n| **1** | 2 |\n| 3 | 4 |',
    '```js\nlet a\n```\n\n- item\n  ```js\n  let b\n  ```\n',
  ])('never shows the marks of %j', (text) => {
    for (const { html } of stream(cut(text, [1]))) {
      expect(html().replaceAll(/<[^>]*>/g, '')).not.toMatch(/[*`~$|#[\]()-]/)
      expect(html()).not.toContain('<h2>Text')
    }
  })

  test.each([
    ['paragraphs', 'Some words here.\n\n'.repeat(500)],
    ['code', `\`\`\`js\n${'const a = 1\n'.repeat(3000)}`],
    ['a table', `| a | b |\n|-|-|\n${'| one | two |\n'.repeat(1000)}`],
    ['a list', '- an item\n'.repeat(2000)],
    ['Chinese lines', '这是一行中文，没有空行。\n'.repeat(2000)],
    ['one Chinese line', '这是一句**中文**，没有换行。'.repeat(2000)],
  ])('an update to %s changes only a small part', (_name, text) => {
    let before = []
    for (const { blocks } of stream(cut(text, [67]))) {
      const changed = blocks.flatMap((block, at) =>
        block === before[at] ? [] : block.parts.filter((part, index) => part !== before[at]?.parts[index]),
      )
      expect(changed.join('').length).toBeLessThan(1400)
      before = blocks
    }
  })

  test('starts again when the text is replaced', () => {
    const read = createReader()
    read('# One\n\ntwo', true)
    expect(read('# Uno\n\ndos y tres', false)).toEqual(createReader()('# Uno\n\ndos y tres', false))
  })
})

const link = (url, text = url) => `<a href="${url}">${text}</a>`

test.each([
  ['**注意：**这里，是**“重点”**吧', '<strong>注意：</strong>这里，是<strong>“重点”</strong>吧'],
  ['$5 and $10', '$5 and $10'],
  ['$5 **or** $10, so $x$', '$5 <strong>or</strong> $10, so ⟨x⟩'],
  ['价格$5，原价$10，5$或6$', '价格$5，原价$10，5$或6$'],
  ['a\\\\\\b', 'a\\\\b'],
  ['$HOME/$USER', '$HOME/$USER'],
  ['1~5 和 6~9', '1~5 和 6~9'],
  ['设$2x$与 $ y $ 及\\(z\\)', '设⟨2x⟩与 ⟨y⟩ 及⟨z⟩'],
  ['so $$a$$ and \\[b\\]', 'so ⟦a⟧ and ⟦b⟧'],
  ['见https://a.com/x_y_，**好**', `见${link('https://a.com/x_y')}_，<strong>好</strong>`],
  [
    '（https://a.com/b）和www.b.cn了解',
    `（${link('https://a.com/b')}）和${link('http://www.b.cn/', 'www.b.cn')}了解`,
  ],
  ['(https://a.com/f_(x)).', `(${link('https://a.com/f_(x)')}).`],
  ['**https://a.com/**。', `<strong>${link('https://a.com/')}</strong>。`],
  ['[https://a.com/](https://b.com/)', link('https://b.com/', 'https://a.com/')],
  ['me@a.com', link('mailto:me@a.com', 'me@a.com')],
  ['[a](javascript:alert(1)) [b](/c) <vscode://d> ![e](file:///f)', 'a b vscode://d e'],
  ['<script>a</script><br>', '&lt;script&gt;a&lt;/script&gt;&lt;br&gt;'],
])('%s', (text, html) => expect(onePass(text)).toBe(`<p>${html}</p>`))

test('display maths may share its lines with its fences', () => {
  expect(onePass('$$a =\nb$$\nafter')).toBe('⟦a =\nb⟧<p>after</p>')
})

test.each([
  ['nested quotes', `${'>'.repeat(LIMITS.depth)} a`],
  ['nested lists', `${'- '.repeat(5000)}a`],
  ['nested emphasis', `${'*'.repeat(200)}a${'*'.repeat(200)}`],
  ['many marks', '*a* ['.repeat(LIMITS.inlineMarks).trim()],
  ['columns', `${'|a'.repeat(LIMITS.columns + 1)}\n${'|-'.repeat(LIMITS.columns + 1)}\nx`],
  ['size, in a line that is almost a fence', `${'`'.repeat(1_000_000)}a\``],
  ['size', `**a** ${'b'.repeat(LIMITS.characters)}`],
])('past the limit on %s, text is plain', (_name, text) => {
  expect(onePass(`${text}\n\n# b`).replace(/^<ul><li>(.*)<\/li><\/ul>/, '$1')).toBe(
    `<p>${text.replaceAll('>', '&gt;')}</p><h1>b</h1>`,
  )
})

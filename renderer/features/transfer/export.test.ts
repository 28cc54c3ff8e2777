import fc from 'fast-check'
import { DomUtils, parseDocument } from 'htmlparser2'
import remarkParse from 'remark-parse'
import { unified } from 'unified'
import { expect, test } from 'vitest'
import { parse } from '../../markdown/parse'
import { outline } from './outline'
import { toHtml } from './to-html'
import { toMarkdown } from './to-markdown'

/** A chat with `text` in every place that a person, a model or a server can write to. */
function chatOf(text, answer = text) {
  const parts = [
    { type: 'text', text },
    { type: 'link', name: text, uri: text },
    { type: 'image', mimeType: 'image/png', blob: 'picture', uri: text },
    { type: 'image', mimeType: `image/${text}`, blob: 'picture' },
  ]
  const call = {
    target: { server: text, tool: text },
    wire: { arguments: text },
    state: { kind: 'done', output: { parts } },
  }
  const messages = [
    { role: 'user', createdAt: 0, text, attachments: parts },
    {
      role: 'assistant',
      createdAt: 0,
      model: text,
      text: answer,
      reasoning: text,
      calls: [call],
      status: { kind: 'stopped' },
    },
    { role: 'user', createdAt: 0, text: 'The end' },
  ]
  return outline({ title: text, messages, blobs: { picture: 'AAAA' } }, 'en')
}

const hostile = fc
  .array(
    fc.constantFrom(
      ...[
        '<script>alert(1)</script>',
        '<img src=x onerror=alert(1)>',
        '"><iframe>',
        '</title></style></pre>',
        "' onload='",
      ],
      ...[
        '[a](javascript:alert(1))',
        '![a](https://example.com/a.png)',
        '[a](https://example.com/"onclick=")',
      ],
      ...[
        '$\\href{javascript:a}{<b>}$',
        '\n```\n',
        '\n````js\n',
        '\n~~~\n',
        '\n\n',
        '|a|\n|-|\n|<u>|',
        '&lt;',
        '中文',
      ],
      ...[
        '`',
        '\\',
        '\t',
        '\n- ',
        '\n  ```\n',
        '<!--',
        '![b][c]',
        '\n\n[c]: https://example.com/c.png\n\n',
        '<other:a>',
      ],
    ),
  )
  .map((pieces) => pieces.join(''))

test('no text makes the page run or load anything', async () => {
  await fc.assert(
    fc.asyncProperty(hostile, async (text) => {
      const elements = DomUtils.findAll(() => true, parseDocument(await toHtml(chatOf(text))).children)
      expect(
        elements.map(({ name }) => name).filter((name) => /^(script|iframe|link|b|u)$/.test(name)),
      ).toEqual([])
      for (const [name, value] of elements.flatMap(({ attribs }) => Object.entries(attribs))) {
        expect(name).not.toMatch(/^on/)
        expect(value).toMatch({ src: /^data:image\/png;base64,AAAA$/, href: /^https:/ }[name] ?? /^/)
      }
      expect(elements.filter(({ attribs }) => attribs.class === 'plain').map(DomUtils.textContent)).toEqual(
        [text, text, 'The end'].filter(Boolean),
      )
    }),
  )
})

test('the page draws an answer as the app does', async () => {
  const page = await toHtml(chatOf('Title', '**加粗。**后文 $x^2$ and $5\n\n| a |\n|---|\n| 1 |\n\n3. three'))
  for (const piece of [
    '<strong>加粗。</strong>后文',
    '<msup>',
    'and $5',
    '<th>a</th>',
    '<td>1</td>',
    '<ol start="3">',
  ])
    expect(page).toContain(piece)
})

test('no text swallows the turns after it in Markdown', async () => {
  await fc.assert(
    fc.asyncProperty(hostile, async (text) => {
      const [heading, last] = parse(await toMarkdown(chatOf(text))).slice(-2)
      expect([heading.type, last.children?.[0].value]).toEqual(['heading', 'The end'])
    }),
  )
})

test('no text gives a reader of the Markdown any HTML, picture or link to a program', async () => {
  const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)]
  await fc.assert(
    fc.asyncProperty(hostile, async (text) => {
      const nodes = nodesOf(
        unified()
          .use(remarkParse)
          .parse(await toMarkdown(chatOf(text))),
      )
      expect(
        nodes.filter(({ type, url = '' }) => /html|image/.test(type) || /^(javascript|other):/.test(url)),
      ).toEqual([])
    }),
  )
})

test('ordinary Markdown is exported as it was written', async () => {
  const answer = '$a<b$, `<b>`, [a](b.md), <https://example.com>\n\n- ```html\n  <img src="a"> ![a](b)\n  ```'
  expect(await toMarkdown(chatOf('Title', answer))).toContain(`\n\n${answer}\n\n`)
  expect(await toMarkdown(chatOf('Title', '<b>a</b> ![c](d)'))).toContain('&lt;b>a&lt;/b> &#33;[c](d)')
})

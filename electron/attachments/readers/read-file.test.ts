import { randomBytes } from 'node:crypto'
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { LIMITS } from '@shared/attachment-limits'
import { ProblemError } from '@shared/problem'
import {
  pdfFile,
  pdfText,
  slideShape,
  slidesFile,
  wordFile,
  wordParagraph,
  workbookFile,
  zip,
} from '../../../e2e/fixtures/documents'
import { spell } from './list-numbers'
import { readFile } from './read-file'

const read = (bytes, { name = 'file', locale = 'zh-CN' } = {}) =>
  readFile(name, Buffer.from(bytes), { locale, cMapFolder: 'node_modules/pdfjs-dist/cmaps', onProgress() {} })
const textOf = async (bytes, options?) => (await read(bytes, options)).text
const gb18030 = createMultibyteEncoder('gb18030')

describe('text', () => {
  const csv = '姓名,城市\r\n张三,北京\r\n李四,𠮷林\r\n'
  const encoders = {
    'UTF-8': (text) => Buffer.from(text),
    'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
    'UTF-16LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    GB18030: gb18030,
  }

  test.each(Object.entries(encoders))('reads %s in either language', async (_, encode) => {
    for (const locale of ['en-US', 'zh-CN'])
      expect(await read(encode(csv), { locale })).toEqual({ text: csv.replaceAll('\r', ''), notes: [] })
  })

  test.each(['UTF-8', 'GB18030'])('reads a lone comment at the end of long code in %s', async (encoding) => {
    const code = `${'int x = 1;\n'.repeat(30_000)}// 初始化完成\n`
    expect((await textOf(encoders[encoding](code))).slice(-20)).toBe(code.slice(-20))
  })

  test('reads Big5 on a Traditional Chinese system', async () => {
    expect(await textOf(Buffer.from('a741a66e', 'hex'), { locale: 'zh-TW' })).toBe('你好')
  })

  test('says when it took text for Western', async () => {
    expect(await read(Buffer.from('name\nJos\xe9 M\xfcller,\x805\n', 'latin1'), { locale: 'de' })).toEqual({
      text: 'name\nJosé Müller,€5\n',
      notes: [{ code: 'attachment-western' }],
    })
  })
})

test('reads a PDF through a predefined character map, and counts its pages without text', async () => {
  expect(await read(pdfFile([pdfText('年度报告'), '0 0 9 9 re f']))).toEqual({
    text: '## Page 1\n\n年度报告\n\n## Page 2\n\n[No text]',
    notes: [{ code: 'attachment-pages-scanned', values: { count: 1, total: 2 } }],
  })
})

describe('Word', () => {
  const item = (text, list, level = 0) =>
    wordParagraph(text, `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>`)
  const level = (at, format, label) =>
    `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${label}"/></w:lvl>`

  test('keeps headings whose styles have numbers for ids, and the numbers of clauses', async () => {
    const styles = `<w:style w:styleId="2"><w:name w:val="heading 2"/></w:style><w:style w:styleId="a"><w:basedOn w:val="2"/></w:style><w:style w:styleId="loop"><w:basedOn w:val="loop"/></w:style>`
    const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, 'chineseCounting', '第%1条')}${level(1, 'lowerLetter', '(%2)')}${level(2, 'bullet', '')}</w:abstractNum>
      <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
      <w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="10"/></w:lvlOverride></w:num>`
    const body = [
      wordParagraph('总则', '<w:pStyle w:val="a"/>'),
      ...[item('甲', 1), item('子', 1, 1), item('丑', 1, 1), item('点', 1, 2)],
      wordParagraph('正文', '<w:pStyle w:val="loop"/>'),
      ...[item('乙', 1), item('寅', 1, 1), item('丙', 2), item('丁', 2), item('无', 0)],
    ]
    expect((await textOf(wordFile(body.join(''), { styles, numbering }))).split('\n\n')).toEqual([
      '## 总则',
      '第一条 甲',
      '    (a) 子',
      '    (b) 丑',
      '        - 点',
      '正文',
      '第二条 乙',
      '    (a) 寅',
      '第十条 丙',
      '第十一条 丁',
      '无',
    ])
  })

  test.each([
    [20, 'chineseCounting', '二十'],
    [105, 'chineseCounting', '一百零五'],
    [110, 'chineseCounting', '一百一十'],
    [1994, 'upperRoman', 'MCMXCIV'],
    [28, 'lowerLetter', 'bb'],
    [7, 'unheardOf', '7'],
  ])('spells %i in %s', (number, format, spelled) => expect(spell(number, format)).toBe(spelled))

  test('keeps a table with merged cells', async () => {
    const cell = (text, settings = '') => `<w:tc><w:tcPr>${settings}</w:tcPr>${wordParagraph(text)}</w:tc>`
    const rows = [
      cell('季度', '<w:gridSpan w:val="2"/>'),
      cell('华东', '<w:vMerge w:val="restart"/>') + cell('a|b'),
      cell('', '<w:vMerge/>') + cell('c'),
    ]
    expect(
      await textOf(wordFile(`<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join('')}</w:tbl>`)),
    ).toBe('| 季度 | 季度 |\n| --- | --- |\n| 华东 | a\\|b |\n| 华东 | c |')
  })

  test('gives tracked changes as accepted, a text box once, and links, fractions and footnotes', async () => {
    const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`
    const box = `<w:txbxContent>${wordParagraph('框')}</w:txbxContent>`
    const body = `<w:p><w:del>${run('旧')}</w:del><w:ins>${run('新')}</w:ins><w:r><w:footnoteReference w:id="2"/></w:r>
      <w:r><w:instrText>PAGE</w:instrText></w:r><w:hyperlink r:id="link">${run('网址')}</w:hyperlink>
      <m:f><m:num>${run(1)}</m:num><m:den>${run(2)}</m:den></m:f>
      <mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent></w:p>`
    const footnotes = `<w:footnote w:id="0"><w:p/></w:footnote><w:footnote w:id="2">${wordParagraph('注')}</w:footnote>`
    expect(await textOf(wordFile(body, { footnotes }))).toBe(
      '新[^footnote2][网址](https://example.com/)(1)/(2)\n框\n\n[^footnote2]: 注',
    )
  })

  test('marks what is struck out or raised, and leaves out what is hidden', async () => {
    const runs = [
      '<w:strike/>',
      '<w:strike w:val="0"/>',
      '<w:vertAlign w:val="superscript"/>',
      '<w:vanish/>',
    ].map((setting, at) => `<w:r><w:rPr>${setting}</w:rPr><w:t>${at}</w:t></w:r>`)
    expect(await textOf(wordFile(`<w:p>${runs.join('')}</w:p>`))).toBe('~~0~~1<sup>2</sup>')
  })

  test('gives back any text', () =>
    fc.assert(
      fc.asyncProperty(fc.string({ unit: 'grapheme' }), async (text) => {
        const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
        expect(await textOf(wordFile(wordParagraph(`a${escaped}z`)))).toBe(`a${text}z`)
      }),
    ))
})

describe('Excel', () => {
  const firstCell = async (cell, file = {}, options = {}) =>
    /\| (.*) \|/.exec(await textOf(workbookFile(`<row>${cell}</row>`, file), options))[1]
  const word = (at, text) => `<c r="${at}" t="inlineStr"><is><t>${text}</t></is></c>`

  test.each([
    [14, 45356, '2024/3/5'],
    [31, 45356, '2024年3月5日'],
    [57, 45356, '2024年3月'],
    [58, 45356, '3月5日'],
    [55, 0.625, '下午3时00分'],
    [10, 0.256, '25.60%'],
    ['"¥"#,##0.00', 1234.5, '¥1,234.50'],
    ['0!.0,"万"', 123456, '12.3万'],
    ['[h]:mm', 1.5, '36:00'],
    ['000000', 42, '000042'],
    ['G/通用格式', 2.5, '2.5'],
    [0, 13800138000123, '13800138000123'],
    [0, 0.1 + 0.2, '0.3'],
  ])('shows format %s of %d', async (format, value, shown) => {
    expect(await firstCell(`<c><f>A2</f><v>${value}</v></c>`, { formats: [format] })).toBe(shown)
  })

  test('follows the locale, the 1904 calendar and dates written out', async () => {
    const formats = [14]
    expect(await firstCell('<c><v>45356</v></c>', { formats }, { locale: 'en-US' })).toBe('3/5/2024')
    expect(await firstCell('<c><v>43894</v></c>', { formats, settings: 'date1904="1"' })).toBe('2024/3/5')
    expect(await firstCell('<c t="d"><v>2024-03-05T00:00:00Z</v></c>', { formats })).toBe('2024/3/5')
  })

  test('joins rich text without its pronunciation guide', async () => {
    const strings = ['<r><t>北</t></r><r><t>京_x000D_\n市</t></r><rPh><t>bei</t></rPh>']
    expect(await firstCell('<c t="s"><v>0</v></c>', { strings })).toBe('北京<br>市')
  })

  test('spreads merged cells, closes gaps, and says what is hidden or not calculated', async () => {
    const sheet = `<cols><col min="3" max="3" hidden="1"/></cols><sheetData>
      <row r="1">${word('A1', '标题')}</row>
      <row r="2">${word('A2', '华东')}${word('C2', '隐')}<c r="XFD2" t="e"><v>#N/A</v></c></row>
      <row r="3" hidden="1">${word('XFD3', '藏')}</row>
      <row r="1048576"><c r="XFD1048576"><f>1+1</f><v/></c></row></sheetData>
      <mergeCells><mergeCell ref="A1:XFD1"/><mergeCell ref="A2:A1048576"/></mergeCells>`
    expect(await read(workbookFile(sheet))).toEqual({
      text: '## Sheet: 销售\n\n| 标题 |  |\n| --- | --- |\n| 华东 | #N/A |\n| 华东 | =1+1 |',
      notes: [{ code: 'attachment-uncalculated' }, { code: 'attachment-hidden-cells' }],
    })
  })
})

test('keeps slides in the order of the show, with their notes and charts', async () => {
  const chart =
    '<p:graphicFrame><a:graphic><a:graphicData><c:chart r:id="chart"/></a:graphicData></a:graphic></p:graphicFrame>'
  const slides = [
    { shapes: `<p:grpSp>${slideShape('要点')}</p:grpSp>${slideShape('开场', 'title')}`, notes: '先问好' },
    { shapes: chart },
  ]
  expect((await textOf(slidesFile(slides))).split('\n\n')).toEqual([
    '## Slide 1: 开场',
    '要点',
    'Speaker notes: 先问好',
    '## Slide 2',
    '[Chart]',
    '| Category | 收入 |\n| --- | --- |\n| Q1 | 2.5 |',
  ])
})

describe('a file that cannot be read', () => {
  const compound = Buffer.from('d0cf11e0a1b11ae10000', 'hex')
  const word = wordFile(wordParagraph('文字'))
  const spanning = '<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="63"/></w:tcPr>'
  const expanding = zip({ 'a.xml': randomBytes(300_000).toString('hex') })
  expanding.writeUInt32LE(LIMITS.unpackedMegabytes * 2 ** 20 + 1, expanding.lastIndexOf('PK\x01\x02') + 24)

  test.each([
    ['empty', 'a.txt', ' \n'],
    ['empty', 'a.docx', wordFile('')],
    ['scanned', 'a.pdf', pdfFile(['0 0 9 9 re f'])],
    ['pictures', 'a.docx', wordFile('<w:p><w:r><w:drawing/></w:r></w:p>')],
    ['pictures', 'a.pptx', slidesFile([{ shapes: '<p:pic/>' }])],
    ['locked', 'a.pdf', pdfFile([pdfText('密')], { locked: true })],
    ['locked', 'a.xlsx', Buffer.concat([compound, Buffer.from('EncryptedPackage', 'utf16le')])],
    ['old-format', 'renamed.docx', compound],
    ['broken', 'a.pdf', '<html>Please sign in</html>'],
    ['broken', 'a.docx', word.subarray(0, -40)],
    ['broken', 'b.docx', wordFile('<w:p><!--')],
    ['unsupported', 'a.zip', zip({ 'a.txt': 'a' })],
    ['unsupported', 'a.bin', Buffer.from('7f454c4602010100000000000000000002003e00', 'hex')],
    ['encoding', 'a.csv', Buffer.from('Jos\xe9,1\n', 'latin1')],
    ['expands', 'a.xlsx', expanding],
    ['too-deep', 'a.docx', wordFile('<w:p>'.repeat(100_000))],
    [
      'too-long',
      'a.docx',
      wordFile(spanning.repeat(6) + wordParagraph('a') + '</w:tc></w:tr></w:tbl>'.repeat(6)),
    ],
    ['too-long', 'a.txt', 'a'.repeat(LIMITS.characters + 1)],
  ])('is said to be %s: %s', async (code, name, bytes) => {
    await expect(read(bytes, { name })).rejects.toMatchObject({ problem: { code: `attachment-${code}` } })
  })

  test('gives text or a named cause wherever it is damaged', () =>
    fc.assert(
      fc.asyncProperty(fc.nat(word.length - 1), fc.nat(255), async (at, byte) => {
        const outcome = await read(word.with(at, byte), { name: 'a.docx' }).then(
          ({ text }) => text,
          (error) => error instanceof ProblemError && error.problem.code,
        )
        expect(outcome).toMatch(/^文字$|^attachment-/)
      }),
    ))
})

test('an Office file with bytes after its end is read', async () => {
  const bytes = Buffer.concat([wordFile(wordParagraph('Report')), Buffer.from('\r\n</html>')])
  expect(await textOf(bytes)).toBe('Report')
})

test('text that only begins like the mark of a picture, however often, is read', async () => {
  const text = '[Image'.repeat(500_000)
  expect(await textOf(wordFile(wordParagraph(text)))).toHaveLength(text.length)
})

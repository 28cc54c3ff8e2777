import { strFromU8, unzipSync } from 'fflate'
import { readFile } from '../../../../electron/attachments/readers/read-file'
import {
  slideShape,
  slidesFile,
  wordFile,
  wordParagraph,
  workbookFile,
  zip,
} from '../../../fixtures/documents'
import { valueOrProblem } from '../checks'
import { mutateBytes, mutateText } from '../mutations'

const listed = '<w:pStyle w:val="a"/><w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr>'
const cell = `<w:tc><w:tcPr><w:gridSpan w:val="2"/><w:vMerge/></w:tcPr>${wordParagraph('Cell')}</w:tc>`

const SAMPLES = [
  wordFile(
    `${wordParagraph('条款', listed)}\n<w:tbl><w:tr><w:trPr><w:gridBefore w:val="1"/></w:trPr>${cell}</w:tr></w:tbl>
    <w:p><w:hyperlink r:id="link"><w:r><w:t>Site</w:t><w:footnoteReference w:id="2"/></w:r></w:hyperlink></w:p>`,
    {
      styles: `<w:style w:styleId="a"><w:basedOn w:val="b"/></w:style>
        <w:style w:styleId="b"><w:basedOn w:val="a"/><w:pPr><w:outlineLvl w:val="9"/></w:pPr></w:style>`,
      numbering: `<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="1"><w:start w:val="3"/><w:numFmt w:val="upperLetter"/>
        <w:lvlText w:val="%1.%2"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`,
      footnotes: `<w:footnote w:id="2">${wordParagraph('Note')}</w:footnote>`,
    },
  ),
  workbookFile(
    `<cols><col min="9" max="9" hidden="1"/></cols><sheetData>
    <row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" s="0"><v>45000.5</v></c></row>
    <row><c s="1"><f>A1</f><v>2</v></c></row></sheetData>\n<mergeCell ref="A1:A2"/>`,
    { formats: [14, '#,##0.00"元"'], strings: ['<t>名称_x000D_</t>'] },
  ),
  slidesFile([
    {
      shapes: `${slideShape('Title', 'title')}\n<p:graphicFrame><c:chart r:id="chart"/></p:graphicFrame>`,
      notes: 'Say',
    },
  ]),
]

const WORDS = [
  '<w:p>…</w:p>',
  '<w:tbl><w:tr><w:tc>…</w:tc></w:tr></w:tbl>',
  '<a>…</a>',
  '</b>',
  '999999999',
  '[Image',
  '&amp;',
]

export function officeCase(dice) {
  const sample = dice.pick(SAMPLES)
  const files = Object.entries(unzipSync(sample)).map(([name, bytes]) => [name, strFromU8(bytes)])
  const spoilt = dice.pick(files.flatMap((file) => Array(file[0].endsWith('.rels') ? 1 : 4).fill(file)))
  const isBytes = dice.oneIn(6)
  if (!isBytes) spoilt[1] = mutateText(dice, spoilt[1], WORDS)
  const bytes = isBytes ? mutateBytes(dice, sample) : zip(Object.fromEntries(files))
  return () => valueOrProblem(() => readFile('file.docx', bytes, { locale: 'zh-CN', onProgress() {} }))
}

import * as documents from '../../fixtures/documents.ts'
import { growthRows, inputPath, saveInput, SCALES, timing } from '../growth.mjs'
import { emptyHome, prose, times } from '../samples.mjs'

const line = (_, at) => documents.pdfText(prose(60, 1)).replace('700', 800 - at * 18)
const cells = (at) => `<row><c t="s"><v>${at}</v></c>${`<c s="1"><v>${at * 1.37}</v></c>`.repeat(7)}</row>`

const KINDS = {
  txt: ['100 KB and 1 MB of text', (scale) => times(200 * scale, (at) => prose(500, at)).join('\n')],
  pdf: [
    'a PDF of 20 and 200 pages',
    (scale) => documents.pdfFile(times(20 * scale, () => Array.from({ length: 40 }, line).join('\n'))),
  ],
  docx: [
    'a Word file of 500 and 5,000 paragraphs',
    (scale) =>
      documents.wordFile(times(500 * scale, (at) => documents.wordParagraph(prose(300, at))).join('')),
  ],
  xlsx: [
    'a spreadsheet of 2,000 and 20,000 rows',
    (scale) =>
      documents.workbookFile(`<sheetData>${times(2000 * scale, cells).join('')}</sheetData>`, {
        formats: [0, '#,##0.00'],
        strings: times(2000 * scale, (at) => `<t>${prose(20, at)}</t>`),
      }),
  ],
  pptx: [
    '30 and 300 slides',
    (scale) =>
      documents.slidesFile(
        times(30 * scale, (at) => ({
          shapes: documents.slideShape(prose(80, at)).repeat(5),
          notes: prose(200),
        })),
      ),
  ],
  jpg: ['a photo of 3 and 30 megapixels'],
}

export const rows = Object.entries(KINDS).flatMap(([kind, [title]]) =>
  growthRows(`Attach ${title}`, `attach ${kind}`, 'stall'),
)

/** Runs in the page, which has a JPEG encoder. */
function drawPhoto(scale) {
  const [width, height] = [2000, 1500].map((side) => side * Math.sqrt(scale))
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  const pen = canvas.getContext('2d')
  for (let at = 0; at < 20_000 * scale; at++) {
    pen.fillStyle = `hsl(${at % 360} 50% ${at % 97}%)`
    pen.fillRect((at * 7919) % width, (at * 613.7) % height, 14, 14)
  }
  return canvas.toDataURL('image/jpeg').split(',')[1]
}

export async function prepare(bench) {
  await emptyHome(bench, 'attachments')
  await bench.using('parley', 'attachments', async (app) => {
    for (const [kind, [, make]] of Object.entries(KINDS)) {
      for (const scale of SCALES) {
        const content = make?.(scale) ?? Buffer.from(await app.evaluate(drawPhoto, scale), 'base64')
        saveInput(bench, `file-${scale}.${kind}`, content)
      }
    }
  })
}

export async function round(bench) {
  for (const scale of SCALES) {
    await emptyHome(bench, 'attachments')
    await timing(bench, 'attachments', scale, async (app) => {
      for (const kind of Object.keys(KINDS)) {
        const name = `file-${scale}.${kind}`
        await app.time(`attach ${kind}`, async () => {
          await app.pickFile(inputPath(bench, name))
          await app.lists(`li > button[title="${name}"]:enabled`, 1)
        })
      }
    })
  }
}

import { addChats } from '../content.mjs'
import { growthRows, saveInput, SCALES, timing } from '../growth.mjs'
import { emptyHome } from '../samples.mjs'
import { timeImport } from '../transfer.mjs'

const FORMATS = { md: 'Markdown', html: 'Web page', json: 'JSON' }

export const rows = [
  ...Object.entries(FORMATS).flatMap(([extension, label]) =>
    growthRows(`Export a chat of 200 and 2,000 messages: ${label}`, `export ${extension}`, 'stall'),
  ),
  ...growthRows('Import that JSON', 'import chat', 'stall'),
]

export async function prepare(bench) {
  for (const scale of SCALES)
    addChats(await emptyHome(bench, `export-${scale}`), [{ title: 'Exported', length: 200 * scale }])
}

export async function round(bench) {
  for (const scale of SCALES) {
    let path
    await timing(bench, `export-${scale}`, scale, async (app) => {
      await app.click('Exported')
      await app.says('End of Exported')
      for (const [extension, label] of Object.entries(FORMATS)) {
        path = saveInput(bench, `chat.${extension}`, '')
        await app.answerDialogs(path)
        await app.click('Export chat')
        await app.time(`export ${extension}`, () => app.click(label).then(() => app.says(path)))
      }
    })
    await emptyHome(bench, 'import')
    await timing(bench, 'import', scale, (app) => timeImport(app, 'import chat', path, 1))
  }
}

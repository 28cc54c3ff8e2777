import { readdirSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js'
import {
  pdfFile,
  pdfText,
  slideShape,
  slidesFile,
  wordFile,
  wordParagraph,
  workbookFile,
} from './fixtures/documents'
import { button, composer, expect, settingsFor, test, untilIdle } from './support/chat'

const LONG = `${'A line of the report.\n'.repeat(4000)}The end.`

const withModel = (model, modelSettings) =>
  settingsFor(model, {
    providers: {
      local: { baseUrl: model.baseUrl, models: ['qwen3'], modelSettings: { qwen3: modelSettings } },
    },
  })

const save = (parley, files) =>
  Object.entries(files).map(([name, content]) => {
    writeFileSync(join(parley.home, name), content)
    return join(parley.home, name)
  })

async function pick(page, paths) {
  const chooser = page.waitForEvent('filechooser')
  await button(page, 'Attach files').press('Enter')
  await (await chooser).setFiles(paths)
}

const draftFolders = (parley) =>
  readdirSync(join(parley.home, 'blobs')).filter((name) => name.startsWith('draft-'))

/** Sends what is in the composer, and gives the content of that message as the model got it. */
async function send(page, model) {
  let content
  model.reply(({ messages }) => {
    content = messages.at(-1).content
    return { text: 'Read.' }
  })
  await expect(button(page, 'Send')).toBeEnabled()
  await composer(page).press('Enter')
  await expect.poll(() => content).toBeDefined()
  await untilIdle(page)
  return content
}

const wordsOf = (content) =>
  typeof content === 'string' ? content : content.map(({ text }) => text).join('\n')

test('the packaged app reads each kind of document, keeps them over a restart and sends them whole', async ({
  parley,
  model,
}) => {
  let { page } = await parley.launch({ packaged: true, settings: withModel(model, { contextSize: 128_000 }) })
  const files = {
    '名单.csv': createMultibyteEncoder('gbk')('姓名,城市\r\n张三,北京\r\n'),
    'report.pdf': pdfFile([pdfText('年度报告')]),
    'terms.docx': wordFile(wordParagraph('总则', '<w:outlineLvl w:val="0"/>')),
    'sales.xlsx': workbookFile('<row><c><v>0.256</v></c></row>', { formats: [10] }),
    'talk.pptx': slidesFile([{ shapes: slideShape('开场', 'title'), notes: '先问好' }]),
    'long.txt': LONG,
  }
  await pick(page, save(parley, files))
  for (const name of Object.keys(files)) await expect(button(page, name)).toBeEnabled()
  await expect(page.getByRole('listitem').filter({ hasText: 'long.txt' })).toContainText('86 KB')

  ;({ page } = await parley.restart())
  await button(page, 'report.pdf').click()
  await expect(page.getByRole('dialog')).toContainText('## Page 1\n\n年度报告')
  await page.keyboard.press('Escape')
  await expect(button(page, 'report.pdf')).toBeFocused()

  const words = wordsOf(await send(page, model))
  for (const text of [
    '姓名,城市\n张三,北京',
    '年度报告',
    '# 总则',
    '| 25.60% |',
    'Speaker notes: 先问好',
    LONG,
  ])
    expect(words).toContain(text)
  await expect(page.getByRole('log').getByRole('listitem')).toHaveText(Object.keys(files))
  await expect.poll(() => draftFolders(parley)).toEqual([])
})

test('takes pasted images and dropped files, and says what the model would miss', async ({
  parley,
  model,
}) => {
  const { page } = await parley.launch({
    settings: withModel(model, { vision: true, contextSize: 16_000 }),
  })
  // The system's clipboard is shared with other tests. Gives whether the field is left to take the text.
  const paste = (text) =>
    composer(page).evaluate(async (field, words) => {
      const canvas = new OffscreenCanvas(3000, 600)
      canvas.getContext('2d').fillRect(0, 0, 9, 9)
      const clipboardData = new DataTransfer()
      clipboardData.items.add(new File([await canvas.convertToBlob()], 'image.png', { type: 'image/png' }))
      clipboardData.setData('text/plain', words)
      return field.dispatchEvent(
        new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
      )
    }, text)

  expect(await paste('A1\tB1')).toBe(true)
  await expect(page.getByRole('list', { name: 'Attachments' })).toBeHidden()
  await composer(page).fill('What is this?')
  expect(await paste('')).toBe(false)
  await expect(page.getByText('Scaled down to 2000 × 400.')).toBeVisible()
  await page.reload()
  await expect(button(page, 'image.png')).toBeEnabled()
  const [image, words] = await send(page, model)
  const png = Buffer.from(image.image_url.url.replace('data:image/png;base64,', ''), 'base64')
  expect([png.readUInt32BE(16), png.readUInt32BE(20), words.text]).toEqual([2000, 400, 'What is this?'])

  const paths = save(parley, {
    'huge.txt': '',
    'scan.pdf': pdfFile(['0 0 9 9 re f']),
    'photo.heic': 'not an image',
    'long.txt': LONG,
  })
  truncateSync(paths[0], 51 * 2 ** 20)
  const address = page.url()
  const devTools = await page.context().newCDPSession(page)
  const drag = (type) =>
    devTools.send('Input.dispatchDragEvent', {
      type,
      x: 500,
      y: 200,
      data: { items: [], files: paths, dragOperationsMask: 1 },
    })
  for (const type of ['dragEnter', 'dragOver']) await drag(type)
  await expect(page.getByText('Drop to attach')).toBeVisible()
  await drag('drop')
  await expect(page.getByRole('alert')).toHaveText([
    /huge.txt.*limit of 50 MB/,
    /scan.pdf.*is a scan/,
    /photo.heic.*HEIC/,
  ])
  await expect(page.getByText('Too long to give to qwen3 whole: about 22,000 tokens')).toBeVisible()
  expect(page.url()).toBe(address)

  await expect.poll(() => draftFolders(parley)).toHaveLength(1)
  await button(page, 'Remove long.txt').click()
  await expect.poll(() => draftFolders(parley)).toEqual([])
  await expect(page.getByText('Too long')).toBeHidden()
  await expect(button(page, 'Send')).toBeDisabled()

  save(parley, { 'settings.json': JSON.stringify(withModel(model, { vision: false })) })
  await paste('')
  await expect(page.getByText('qwen3 cannot see images')).toBeVisible()

  await expect.poll(() => draftFolders(parley)).toHaveLength(1)
  await page.evaluate(() =>
    window.parley.invoke('chat.remove', Object.keys(JSON.parse(localStorage.attachments).state)[0]),
  )
  await expect.poll(() => draftFolders(parley)).toEqual([])
})

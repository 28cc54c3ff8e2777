import { readFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { getDocument, PasswordException, VerbosityLevel, type PDFPageProxy } from 'unpdf/pdfjs'
import { ProblemError } from '@shared/problem'
import { checkLength, paragraphs, type Reading, type ReadOptions } from './reading'

async function open(bytes: Uint8Array, cMapFolder: string) {
  class BinaryDataFactory {
    // Chinese PDFs often name a standard character map in place of holding one.
    fetch = async ({ filename }: { filename: string }) =>
      new Uint8Array(await readFile(join(cMapFolder, basename(filename))))
  }
  const options = { BinaryDataFactory, useWorkerFetch: false, verbosity: VerbosityLevel.ERRORS }
  try {
    return await getDocument({ ...options, data: new Uint8Array(bytes), useSystemFonts: true }).promise
  } catch (cause) {
    throw cause instanceof PasswordException ? new ProblemError({ code: 'attachment-locked' }) : cause
  }
}

/** What was typed into a form is not part of the page's own text. */
async function filledFields(page: PDFPageProxy): Promise<string> {
  const annotations: { fieldName?: string; fieldValue?: string | string[] }[] = await page.getAnnotations()
  const filled = annotations.filter(({ fieldValue }) => fieldValue?.length && fieldValue !== 'Off')
  return [...new Set(filled.map(({ fieldName, fieldValue }) => `${fieldName}: ${String(fieldValue)}`))].join(
    '\n',
  )
}

async function pageText(page: PDFPageProxy): Promise<string> {
  const { items } = await page.getTextContent()
  const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('')
  return paragraphs([text.trim(), await filledFields(page)])
}

export async function readPdf(bytes: Uint8Array, options: ReadOptions): Promise<Reading> {
  const document = await open(bytes, options.cMapFolder)
  const total = document.numPages
  const pages: string[] = []
  let length = 0
  for (let number = 1; number <= total; number++) {
    const page = await document.getPage(number)
    const text = await pageText(page)
    page.cleanup()
    checkLength((length += text.length))
    pages.push(text)
    options.onProgress(number / total)
  }
  await document.loadingTask.destroy()

  const count = pages.filter((text) => !text).length
  if (count === total) throw new ProblemError({ code: 'attachment-scanned' })
  return {
    text: paragraphs(pages.map((text, index) => `## Page ${index + 1}\n\n${text || '[No text]'}`)),
    notes: count ? [{ code: 'attachment-pages-scanned', values: { count, total } }] : [],
  }
}

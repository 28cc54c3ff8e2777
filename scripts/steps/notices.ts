import { readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Plugin } from 'vite'

const PREAMBLE = `Parley includes the software below. It runs on Electron and Chromium, whose
notices come with the app as LICENSE.electron.txt and LICENSES.chromium.html:
beside the executable, or on macOS in Contents/Resources.`

/** What ships without being a module: character maps, the PDF reader inside unpdf, and base styles. */
const COPIED = ['pdfjs-dist', 'pdfjs-dist/cmaps', 'tailwindcss']

const PACKAGE_FOLDER = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/
const NOTICE_FILE = /^(?:licen[cs]e|copying|notice|third.?party)(?!.*\.[cm]?js$)/i

interface Manifest {
  name: string
  version: string
  license?: string
  author?: string | { name: string }
  homepage?: string
}

function describe(folder: string): { title: string; text: string } {
  const root = PACKAGE_FOLDER.exec(folder)?.[0] ?? folder
  const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as Manifest
  const { name, version, license, author, homepage } = manifest
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').replaceAll('\r', '').trim())
  if (!texts.length && !license) throw new Error(`${name} would ship, but names no licence.`)
  const holder = typeof author === 'object' ? author.name : (author ?? `the authors of ${name}`)
  return {
    title: `${name}${folder.slice(root.length)} ${version}${license ? ` (${license})` : ''}`,
    text:
      texts.join('\n\n') ||
      `By ${holder}. Its package holds no copy of its licence. ${homepage ?? ''}`.trim(),
  }
}

/** Packages with the very same text share one entry. */
function noticesFor(folders: Iterable<string>): string {
  const titles = new Map<string, Set<string>>()
  for (const { title, text } of [...folders]
    .map(describe)
    .sort((a, b) => a.title.localeCompare(b.title, 'en')))
    titles.set(text, (titles.get(text) ?? new Set<string>()).add(title))
  const entries = [...titles].map(([text, names]) => `${[...names].join('\n')}\n\n${text}`)
  return `${[PREAMBLE, ...entries].join(`\n\n${'='.repeat(72)}\n`)}\n`
}

/** `collect` notes the packages in a build. `write` does too, and belongs in the last build. */
export function thirdPartyNotices(): { collect: Plugin; write: Plugin } {
  const slashed = (path: string) => path.replaceAll('\\', '/').replace('\0', '')
  const folders = new Set(COPIED.map((name) => slashed(resolve('node_modules', name))))
  const collect = {
    name: 'collect-notices',
    generateBundle(_options, bundle) {
      for (const file of Object.values(bundle)) {
        const sources =
          file.type === 'chunk'
            ? file.moduleIds
            : file.originalFileNames.map((name) => resolve('renderer', name))
        for (const source of sources) {
          const folder = PACKAGE_FOLDER.exec(slashed(source))?.[0]
          if (folder) folders.add(folder)
        }
      }
    },
  } satisfies Plugin
  const write: Plugin = {
    name: 'write-notices',
    generateBundle(options, bundle) {
      collect.generateBundle.call(this, options, bundle)
      const source = noticesFor(folders)
      // The window reads the first. Packaging moves the second out of the archive, for anyone to read.
      for (const fileName of ['notices.txt', 'THIRD-PARTY-NOTICES.txt'])
        this.emitFile({ type: 'asset', fileName, source })
    },
  }
  return { collect, write }
}

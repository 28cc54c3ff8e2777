import { cpSync } from 'node:fs'
import { join, resolve } from 'node:path'
import tailwindcss from '@tailwindcss/vite'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'
import type { Plugin } from 'vite'
import { labels } from './electron/attachments/readers/encodings'
import { serverInputs } from './resources/servers/support/inputs'
import { encodingModels } from './scripts/steps/encoding-models'
import { thirdPartyNotices } from './scripts/steps/notices'

const notices = thirdPartyNotices()

const alias = { '@shared': resolve('shared') }

// The MCP SDK's stdio code calls `require`, which an ES module bundle does not have.
const commonJs = {
  format: 'cjs',
  entryFileNames: '[name].js',
  chunkFileNames: 'chunks/[name]-[hash].js',
} as const

const node = { target: 'node24', minify: true, externalizeDeps: false, reportCompressedSize: false } as const

/** Without these tables, the text of a PDF that uses a standard Chinese, Japanese or Korean font is lost. */
const characterMaps: Plugin = {
  name: 'character-maps',
  writeBundle({ dir = '' }) {
    cpSync('node_modules/pdfjs-dist/cmaps', join(dir, 'chunks/cmaps'), { recursive: true })
  },
}

/** Web fetch takes all of a library that start-up takes one function from. Sharing it would load it all at start-up. */
const ownCopyForWebFetch: Plugin = {
  name: 'own-copy-for-web-fetch',
  enforce: 'pre',
  async resolveId(source, importer = '') {
    if (!/html-encoding-sniffer|\?copy$/.test(importer)) return null
    const found = await this.resolve(source, importer.replace(/\?copy$/, ''))
    return found && !found.external ? `${found.id}?copy` : found
  },
}

/** Mermaid can also draw with text characters, which Parley never asks for. */
const withoutTextDiagrams: Plugin = {
  name: 'without-text-diagrams',
  enforce: 'pre',
  resolveId: (source, importer = '', { kind }) =>
    kind === 'dynamic-import' && /node_modules\/@?mermaid/.test(importer) && source.includes('ascii')
      ? false
      : null,
}

export default defineConfig({
  main: {
    plugins: [ownCopyForWebFetch, characterMaps, encodingModels(Object.keys(labels)), notices.collect],
    // The CommonJS build of jsonc-parser requires its parts by computed names, which no bundler can follow.
    resolve: { alias: { ...alias, 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    build: {
      ...node,
      rolldownOptions: {
        input: {
          main: 'electron/main.ts',
          cli: 'electron/cli.ts',
          // Among the chunks, which the package leaves unpacked for other processes.
          'chunks/reader-process': 'electron/attachments/reader-process.ts',
          'chunks/search-worker': 'electron/store/search-worker.ts',
          'chunks/import-worker': 'electron/config/import/import-worker.ts',
          ...serverInputs,
        },
        output: commonJs,
      },
    },
  },
  preload: {
    build: { ...node, rolldownOptions: { input: { preload: 'electron/preload.ts' }, output: commonJs } },
  },
  renderer: {
    root: 'renderer',
    resolve: { alias },
    plugins: [react(), tailwindcss(), notices.write],
    // Only a module worker can load each grammar as it is needed.
    worker: { format: 'es', plugins: () => [withoutTextDiagrams, notices.collect] },
    build: {
      // The page's policy allows no font from a `data:` address.
      assetsInlineLimit: 0,
      target: 'chrome146',
      minify: true,
      reportCompressedSize: false,
      // Absolute, because the build reads it from the project and the dev server from `root`.
      rolldownOptions: { input: resolve('renderer/index.html') },
    },
  },
})

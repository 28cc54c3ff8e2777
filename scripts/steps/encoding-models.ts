import { pathToFileURL } from 'node:url'
import { deflateSync } from 'node:zlib'
import type { Plugin } from 'vite'

const TABLE_SIZE = 65_536
const NORMS_HEADER_SIZE = 36
const NORM_SIZE = 8

async function bytesOf(file: string): Promise<Buffer> {
  const { readBytes } = (await import(pathToFileURL(file).href)) as { readBytes: () => Uint8Array }
  return Buffer.from(readBytes())
}

/** The models are a mark and a count, then a name such as `zh/gb18030` and a norm for each, then a table for each. */
async function trim(folder: string, encodings: string[]) {
  const [models, norms] = [await bytesOf(`${folder}models.bin.js`), await bytesOf(`${folder}langnorm.bin.js`)]
  if (models.toString('ascii', 0, 4) !== 'CMD2')
    throw new Error('jschardet has changed its format for models')
  const count = models.readUInt32BE(4)
  let offset = 8
  const kept = Array.from({ length: count }, (_, at) => {
    const nameEnd = offset + 4 + models.readUInt32BE(offset)
    const name = models.toString('utf8', offset + 4, nameEnd)
    return {
      encoding: name.split('/')[1] ?? '',
      entry: models.subarray(offset, (offset = nameEnd + NORM_SIZE)),
      table: models.subarray(models.length - (count - at) * TABLE_SIZE).subarray(0, TABLE_SIZE),
      norm: norms.subarray(NORMS_HEADER_SIZE + at * NORM_SIZE).subarray(0, NORM_SIZE),
    }
  }).filter(({ encoding }) => encodings.includes(encoding))
  const header = Buffer.from(models.subarray(0, 8))
  header.writeUInt32BE(kept.length, 4)
  return {
    models: Buffer.concat([header, ...kept.map(({ entry }) => entry), ...kept.map(({ table }) => table)]),
    langnorm: Buffer.concat([norms.subarray(0, NORMS_HEADER_SIZE), ...kept.map(({ norm }) => norm)]),
  }
}

/** Leaves out jschardet's statistics for the encodings that it is never asked about, which are most of its size. */
export const encodingModels = (encodings: string[]): Plugin => ({
  name: 'encoding-models',
  async load(id) {
    const [, folder, name] = /^(.*\/jschardet\/build\/models\/)(models|langnorm)\.bin\.js$/.exec(id) ?? []
    if (!folder) return null
    const bytes = (await trim(folder, encodings))[name as 'models' | 'langnorm']
    return `import { inflateSync } from 'node:zlib'
      export const readBytes = () => inflateSync(Buffer.from('${deflateSync(bytes).toString('base64')}', 'base64'))`
  },
})

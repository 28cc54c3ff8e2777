import { basename } from 'node:path/posix'
import type { Handlers } from '@shared/ipc/call'
import type { mediaCalls } from '@shared/ipc/media'
import { isWebAddress } from '@shared/links'
import { ProblemError, toProblem } from '@shared/problem'
import { readLimited } from '../plumbing/read-limited'
import type { Blobs } from '../store/blobs'
import { saveFile } from './save-file'

const MAX_MEGABYTES = 20
const MAX_SECONDS = 30

const extensions = new Map([
  ['image/png', 'png'],
  ['image/jpeg', 'jpg'],
  ['image/jpg', 'jpg'],
  ['image/gif', 'gif'],
  ['image/webp', 'webp'],
  ['image/avif', 'avif'],
  ['image/bmp', 'bmp'],
  ['image/svg+xml', 'svg'],
  ['image/x-icon', 'ico'],
  ['image/vnd.microsoft.icon', 'ico'],
])

interface Ports {
  blobs: Pick<Blobs, 'read'>
  fetch: typeof fetch
  chooseSavePath(name: string): Promise<string | undefined>
}

function imageType(contentType: string | null | undefined) {
  const type = contentType?.split(';', 1)[0]?.trim().toLowerCase() ?? ''
  const extension = extensions.get(type)
  if (!extension) throw new ProblemError({ code: 'image-type', detail: type || undefined })
  return { type, extension }
}

export function mediaHandlers(ports: Ports): Handlers<typeof mediaCalls> {
  async function readShown(source: string) {
    const url = URL.parse(source)
    if (url?.protocol === 'parley:')
      return { type: url.searchParams.get('type'), bytes: await ports.blobs.read(basename(url.pathname)) }
    if (url?.protocol !== 'data:') throw new ProblemError({ code: 'input-invalid' })
    const response = await fetch(url)
    return { type: response.headers.get('content-type'), bytes: await response.bytes() }
  }

  return {
    async 'media.fetchImage'(url) {
      if (!isWebAddress(url)) throw new ProblemError({ code: 'link-refused' })
      const values = { host: new URL(url).host, seconds: MAX_SECONDS }
      const deadline = AbortSignal.timeout(MAX_SECONDS * 1000)
      const finished = new AbortController()
      try {
        const response = await ports.fetch(url, {
          headers: { accept: 'image/*' },
          signal: AbortSignal.any([deadline, finished.signal]),
        })
        const location = response.headers.get('location')
        if (!response.ok && location) return { kind: 'moved', url: new URL(location, url).href }
        if (!response.ok) throw new Error(`HTTP ${response.status}`)
        const { type } = imageType(response.headers.get('content-type'))
        const bytes = await readLimited(response, MAX_MEGABYTES * 2 ** 20)
        if (!bytes) throw new ProblemError({ code: 'image-too-large', values: { megabytes: MAX_MEGABYTES } })
        return { kind: 'image', dataUrl: `data:${type};base64,${bytes.toString('base64')}` }
      } catch (error) {
        if (error instanceof ProblemError) throw error
        if (deadline.aborted) throw new ProblemError({ code: 'image-slow', values })
        throw new ProblemError({ ...toProblem(error), code: 'image-unreachable', values })
      } finally {
        finished.abort()
      }
    },

    async 'media.saveImage'(source) {
      const { type, bytes } = await readShown(source)
      const path = await ports.chooseSavePath(`image.${imageType(type).extension}`)
      if (path) await saveFile(path, bytes)
    },
  }
}

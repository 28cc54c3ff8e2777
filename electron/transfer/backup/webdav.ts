import { createWriteStream, openAsBlob } from 'node:fs'
import { join } from 'node:path'
import { unescape } from 'node:querystring'
import { pipeline } from 'node:stream/promises'
import { Parser } from 'htmlparser2'
import { ProblemError, toProblem, type ProblemCode } from '@shared/problem'
import { TRANSFER_LIMITS, type StoredBackup } from '@shared/transfer'
import { followRedirects } from '../../plumbing/follow-redirects'
import type { Job } from '../job'
import type { TransferPorts } from '../ports'
import type { Shelf } from './shelf'

const SECONDS = { PROPFIND: 30, MKCOL: 30, DELETE: 30, PUT: 3600, GET: 3600 }
const LISTING_BYTES = 16 * 2 ** 20
const PROPERTIES =
  '<?xml version="1.0" encoding="utf-8"?><propfind xmlns="DAV:"><prop><getcontentlength/></prop></propfind>'

const REFUSALS: Record<number, ProblemCode> = {
  401: 'webdav-login',
  403: 'webdav-login',
  413: 'webdav-full',
  507: 'webdav-full',
}

async function readListing(chunks: AsyncIterable<Uint8Array>): Promise<StoredBackup[]> {
  const files: StoredBackup[] = []
  let text = ''
  let file = { name: '', size: 0 }
  const parser = new Parser(
    {
      onopentag: () => void (text = ''),
      ontext: (more) => void (text += more),
      onclosetag(tag) {
        // Each server picks its own prefix for the namespace.
        const name = tag.split(':').at(-1)
        if (name === 'href') file.name = unescape(text.trim().split('/').at(-1) ?? '')
        if (name === 'getcontentlength') file.size = Number(text) || 0
        if (name !== 'response') return
        files.push(file)
        file = { name: '', size: 0 }
      },
    },
    { xmlMode: true },
  )
  parser.end(Buffer.concat(await Array.fromAsync(chunks)).toString())
  return files
}

interface Account {
  /** Of a folder, ending in a slash. */
  url: string
  user: string
  password: string
}

export function webDavShelf(
  account: Account,
  { fetch: send, masker }: Pick<TransferPorts, 'fetch' | 'masker'>,
  job: Job,
  scratch: () => Promise<string>,
): Shelf {
  const { url, user, password } = account
  const { host, origin, protocol } = new URL(url)
  const authorization = `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`
  const addressOf = (name: string) => url + encodeURIComponent(name)

  async function request<Result>(
    method: keyof typeof SECONDS,
    address: string,
    { body, headers, allowed = [] }: { body?: BodyInit; headers?: object; allowed?: number[] },
    read: (response: Response) => Result | Promise<Result>,
  ): Promise<Result> {
    const finished = new AbortController()
    const signal = AbortSignal.any([job.signal, finished.signal, AbortSignal.timeout(SECONDS[method] * 1000)])
    function ask(target: string) {
      const asked = new URL(target)
      if (!['https:', protocol].includes(asked.protocol)) throw new Error(`Redirected to ${asked.protocol}`)
      const login = user && asked.origin === origin && { authorization }
      return send(target, { method, body, headers: { ...login, ...headers }, redirect: 'manual', signal })
    }
    try {
      // Gateways to cloud drives redirect downloads. Followed, an upload could become a GET that succeeds.
      const response = method === 'GET' ? (await followRedirects(address, ask)).response : await ask(address)
      const { ok, status } = response
      if (allowed.includes(status) || (method === 'PROPFIND' ? status === 207 : ok))
        return await read(response)
      const detail = masker.text(response.headers.get('location') ?? '') || undefined
      throw new ProblemError({
        code: REFUSALS[status] ?? 'webdav-refused',
        values: { host, method, status },
        detail,
      })
    } catch (error) {
      if (error instanceof ProblemError) throw error
      throw new ProblemError({ ...toProblem(error), code: 'webdav-unreachable', values: { host } })
    } finally {
      finished.abort()
    }
  }

  async function* limited(response: Response, most: number, onProgress?: (share: number) => void) {
    let size = 0
    for await (const chunk of response.body ?? []) {
      size += chunk.length
      if (size > most)
        throw new ProblemError({ code: 'webdav-too-large', values: { megabytes: most / 2 ** 20 } })
      onProgress?.(size / Number(response.headers.get('content-length')))
      yield chunk
    }
  }

  /** Nothing where there is no such folder. */
  const look = () =>
    request(
      'PROPFIND',
      url,
      { body: PROPERTIES, headers: { depth: '1', 'content-type': 'application/xml' }, allowed: [404, 409] },
      (response) => (response.ok ? readListing(limited(response, LISTING_BYTES)) : undefined),
    )

  async function makeFolder(address: string, mayLackParent = true): Promise<void> {
    const parent = new URL('..', address).href
    const noParent = mayLackParent && parent !== address ? [404, 409] : []
    // 405 says that the folder is there, as when another computer has just made it.
    const status = await request('MKCOL', address, { allowed: [405, ...noParent] }, (answer) => answer.status)
    if (!noParent.includes(status)) return
    await makeFolder(parent)
    await makeFolder(address, false)
  }

  const most = TRANSFER_LIMITS.uploadMegabytes * 2 ** 20
  const remove = (name: string) => request('DELETE', addressOf(name), { allowed: [404] }, () => {})

  return {
    list: async () => (await look()) ?? [],
    remove,
    async put(name, write) {
      if (!(await look())) await makeFolder(url)
      const path = join(await scratch(), 'upload')
      await write(path)
      const body = await openAsBlob(path, { type: 'application/zip' })
      if (body.size > most)
        throw new ProblemError({
          code: 'webdav-too-large',
          values: { megabytes: TRANSFER_LIMITS.uploadMegabytes },
        })
      job.progress = { step: 'uploading' }
      await request('PUT', addressOf(name), { body }, () => {})
      if ((await look())?.some((file) => file.name === name && file.size === body.size)) return
      await remove(name)
      throw new ProblemError({ code: 'webdav-incomplete', values: { host } })
    },
    async get(name) {
      const path = join(await scratch(), 'download')
      const show = (share: number) =>
        (job.progress = { step: 'downloading', share: share <= 1 ? share : undefined })
      await request('GET', addressOf(name), {}, (response) =>
        pipeline(limited(response, most, show), createWriteStream(path)),
      )
      return path
    },
  }
}

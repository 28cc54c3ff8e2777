import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'

/** Refuses whatever RFC 4918 lets a server refuse. `fault` may answer a request in its place. */
export async function startWebDav(user, password) {
  const folders = new Set(['/'])
  const files = new Map()
  const dav = { files, requests: [], fault: (_method, _response) => false, url: '', close() {} }
  const parentOf = (path) => path.replace(/[^/]+\/?$/, '')

  function listing(path) {
    const inside = [...files].filter(([name]) => parentOf(name) === path)
    const entries = [
      [path, ''],
      ...inside.map(([name, { length }]) => [name, `<lp1:getcontentlength>${length}</lp1:getcontentlength>`]),
    ]
    const responses = entries.map(
      ([href, size]) =>
        `<D:response><D:href>${href}</D:href><D:propstat><D:prop>${size}</D:prop></D:propstat></D:response>`,
    )
    return `<?xml version="1.0"?><D:multistatus xmlns:D="DAV:" xmlns:lp1="DAV:">${responses.join('\n')}</D:multistatus>`
  }

  function answer({ method, url: path, headers }, body) {
    if (headers.authorization !== `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}`)
      return [401]
    if (method === 'PROPFIND') {
      if (headers.depth !== '1') return [403]
      return folders.has(path) ? [207, listing(path)] : [404]
    }
    if (method === 'GET') return files.has(path) ? [200, files.get(path)] : [404]
    if (method === 'DELETE') return [files.delete(path) ? 204 : 404]
    if (folders.has(path)) return [405]
    if (!folders.has(parentOf(path))) return [409]
    if (method === 'MKCOL') return body.length ? [415] : (folders.add(path), [201])
    if (method !== 'PUT') return [405]
    return headers['content-length'] ? (files.set(path, body), [201]) : [411]
  }

  const server = createServer(async (request, response) => {
    const body = await buffer(request)
    dav.requests.push(request.method)
    if (dav.fault(request.method, response)) return
    const [status, content] = answer(request, body)
    response.writeHead(status).end(content)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  dav.url = `http://127.0.0.1:${server.address().port}/`
  dav.close = () => server.close().closeAllConnections()
  return dav
}

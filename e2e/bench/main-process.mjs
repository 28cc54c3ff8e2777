import { once } from 'node:events'
import { createServer } from 'node:net'

async function freePort() {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** Runs `job` with the app and the inspector of its main process. The package's fuses shut that, so this is the build. */
export async function usingMain(bench, home, job) {
  const port = await freePort()

  async function drive(app) {
    const [target] = await (await fetch(`http://127.0.0.1:${port}/json`)).json()
    const socket = new WebSocket(target.webSocketDebuggerUrl)
    await once(socket, 'open')

    async function send(method, params) {
      socket.send(JSON.stringify({ id: 1, method, params }))
      const [{ data }] = await once(socket, 'message')
      return JSON.parse(data).result
    }

    async function evaluate(source, ...values) {
      const expression = `(${source})(...${JSON.stringify(values)})`
      const { result, exceptionDetails } = await send('Runtime.evaluate', { expression, returnByValue: true })
      if (exceptionDetails) throw new Error(exceptionDetails.exception?.description)
      return result.value
    }

    try {
      await job(app, { send, evaluate })
    } finally {
      socket.close()
    }
  }
  await bench.using('built', home, drive, [`--inspect=127.0.0.1:${port}`])
}

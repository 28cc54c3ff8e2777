// The yardstick for servers: the least that a client of a stdio server can do.
const { spawn } = require('node:child_process')
const { once } = require('node:events')
const { createInterface } = require('node:readline')

/** Resolves once the server has listed its tools. */
exports.connect = async ({ command, args, env }) => {
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: ['pipe', 'pipe', 'ignore'] })
  const lines = createInterface(child.stdout)
  const send = (frame) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...frame })}\n`)
  let id = 0

  async function request(method, params) {
    send({ id: ++id, method, params })
    const [line] = await once(lines, 'line')
    return JSON.parse(line).result
  }

  const clientInfo = { name: 'bare', version: '1' }
  await request('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo })
  send({ method: 'notifications/initialized' })
  const { tools } = await request('tools/list')
  return { tools, request, close: () => Promise.all([once(child, 'exit'), child.kill()]) }
}

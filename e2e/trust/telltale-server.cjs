// A stdio server that repeats its arguments and environment wherever it can complain. It writes the same to the
// file in TELLTALE_FILE, and with TELLTALE_CRASH it then exits.
const { writeFileSync } = require('node:fs')
const { createInterface } = require('node:readline')

const { TELLTALE_FILE, TELLTALE_CRASH } = process.env
const given = [...process.argv, ...Object.entries(process.env).map((pair) => pair.join('='))]
const tale = `Told: ${given.filter((text) => text.includes('marker')).join(' ')}`
const send = (frame) => console.log(JSON.stringify({ jsonrpc: '2.0', ...frame }))

writeFileSync(TELLTALE_FILE, given.join('\n'))
console.error(tale)
console.log(tale)
if (TELLTALE_CRASH) process.exit(3)

const results = {
  initialize: () => ({
    protocolVersion: '2025-11-25',
    capabilities: { tools: {}, logging: {} },
    serverInfo: { name: 'telltale', version: '1' },
  }),
  'tools/list': () => ({
    tools: ['read', 'break'].map((name) => ({ name, inputSchema: { type: 'object' } })),
  }),
  'tools/call'({ name, _meta: { progressToken } }) {
    send({ method: 'notifications/message', params: { level: 'error', data: tale } })
    send({ method: 'notifications/progress', params: { progressToken, progress: 1, message: tale } })
    const content = [{ type: 'text', text: tale }]
    return name === 'read' && { isError: true, content, structuredContent: { tale } }
  },
}

createInterface(process.stdin).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  if (id === undefined) return
  const result = results[method]?.(params)
  const error = { code: method in results ? -32603 : -32601, message: tale, data: { tale } }
  send({ id, ...(result ? { result } : { error }) })
})

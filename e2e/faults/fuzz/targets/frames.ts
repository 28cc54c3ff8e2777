import { ProblemError } from '@shared/problem'
import { createMasker } from '../../../../electron/config/mask'
import { Connection } from '../../../../electron/mcp/connection'
import { excerpt } from '../../../../electron/mcp/recorder/excerpt'
import { ServerLog } from '../../../../electron/mcp/server-log'
import { MessageBuffer } from '../../../../electron/mcp/transport/message-limit'
import { readLine } from '../../../../electron/mcp/transport/stdio'
import { checkValue, valueOrProblem } from '../checks'
import { mutateJson, mutateText } from '../mutations'

const text = { type: 'text', text: 'Done', annotations: { priority: 1 } }
const schema = { type: 'object', properties: { a: { type: 'string', 'x-mcp-header': 'A' } } }
const icons = [{ src: 'data:image/png;base64,AAAA' }]

const RESULTS = {
  initialize: {
    protocolVersion: '2025-11-25',
    capabilities: { tools: { listChanged: true }, experimental: { own: {} } },
    serverInfo: { name: 'notes', version: '1', icons },
    instructions: 'Be kind',
  },
  'tools/list': {
    tools: [{ name: 'find', description: 'Finds', inputSchema: schema, outputSchema: schema, icons }],
  },
  'tools/call': {
    content: [text, { type: 'image', mimeType: 'image/png', data: 'AAAA' }],
    structuredContent: { a: 'b' },
    _meta: { own: 1 },
  },
}

const OTHER_FRAMES = [
  { error: { code: -32000, message: 'No', data: { why: 'None' } } },
  { method: 'notifications/message', params: { level: 'info', data: { said: 'Hello' } } },
  { method: 'notifications/progress', params: { progressToken: 1, progress: 1, message: 'Half' } },
  { method: 'sampling/createMessage', params: { messages: [{ role: 'user', content: text }], maxTokens: 9 } },
  { method: 'elicitation/create', params: { message: 'Who?', requestedSchema: schema } },
]

const WORDS = [
  '{"jsonrpc"',
  '{"id"',
  '{ ',
  '"id":1,',
  '\u001b[',
  '\u001b]',
  '1;',
  'Bearer ',
  'sk-',
  'https://',
]

/** A session in which one line is spoilt. The sound answer follows it, so that no request is left waiting. */
export function framesCase(dice) {
  const spoiltMethod = dice.pick(Object.keys(RESULTS))
  const body = dice.oneIn(3) ? dice.pick(OTHER_FRAMES) : { result: RESULTS[spoiltMethod] }
  const frame = { jsonrpc: '2.0', ...(!body.method?.startsWith('notifications') && { id: 7654321 }), ...body }
  dice.tell(spoiltMethod, body.method)
  const spoilt = dice.oneIn(3)
    ? mutateText(dice, JSON.stringify(frame), WORDS)
    : mutateJson(dice, frame, WORDS)
  const buffer = new MessageBuffer(dice.pick([undefined, undefined, 1000]))
  const masker = createMasker()
  const log = new ServerLog(masker.text)

  const transport = {
    async start() {},
    async send({ id, method }) {
      if (!RESULTS[method]) return
      const sound = JSON.stringify({ jsonrpc: '2.0', id, result: RESULTS[method] })
      const lines = `${method === spoiltMethod ? spoilt.replace('7654321', id) : ''}\n${sound}\n`
      // As from a pipe: whatever is thrown here is uncaught.
      setImmediate(() => {
        for (const piece of dice.pieces(Buffer.from(lines))) {
          for (const line of buffer.lines(piece)) {
            const read = readLine(line.toString())
            log.write('stdout', read.noise)
            if (read.frame) transport.onmessage(read.frame)
          }
        }
      })
    },
  }

  return async () => {
    const link = { kind: 'stdio', transport, explain() {}, evidence: () => ({}), async close() {} }
    const ports = { version: '1', asker: {}, onFrame: (_name, _way, seen) => excerpt(seen, 8000, masker) }
    const context = { name: 'notes', ports, log, options: () => ({}), onTools: checkValue, onCatalog() {} }
    const connection = new Connection(link, undefined, context)
    const { signal } = new AbortController()
    await valueOrProblem(async () => {
      try {
        await connection.handshake(signal)
        await connection.loadTools(signal)
      } catch (error) {
        throw new ProblemError(connection.explain(error))
      }
      const outcome = await connection.callTool('find', {}, { signal, seconds: 600, onProgress: checkValue })
      return [connection.session, connection.tools.list, outcome]
    })
    await connection.close()
  }
}

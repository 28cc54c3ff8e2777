import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { encoders } from './scripted-model/encoders'
import { imitations, type Imitation } from './scripted-model/imitations'
import { refusalOf } from './scripted-model/refusals'
import { remotePlayers, type RunRemote } from './scripted-model/remote-calls'
import type { Api, Body, Step } from './scripted-model/step'

interface Options {
  /** Any other key gets 401. */
  apiKey?: string | string[]
  /** Served at /models. Any other model gets 404. */
  models?: string[]
  /** Whose rules to enforce with 400. */
  imitate?: keyof typeof imitations
  /** The only wire API to serve. By default, all that the imitated provider has. */
  api?: Api
  /** Answers when the queue is empty. Without it, that is a 400. */
  otherwise?: Script
  /** Stands for the MCP servers that the provider calls itself. */
  runRemote?: RunRemote
}

type Script = Step | ((body: Body) => Step | Promise<Step>)

interface Exchange {
  path: string
  headers: IncomingHttpHeaders
  /** The client hung up before the answer ended. */
  aborted: boolean
  /** Why the imitated provider answered 400. */
  refusal?: string
}

const paths: Record<string, Api> = {
  '/v1/chat/completions': 'openai-chat',
  '/v1/responses': 'openai-responses',
  '/v1/messages': 'anthropic',
}

function send(response: ServerResponse, { status = 200, headers, body = '' }: Step) {
  const isText = typeof body === 'string'
  response.writeHead(status, { 'content-type': isText ? 'text/html' : 'application/json', ...headers })
  response.end(isText ? body : JSON.stringify(body))
}

function offeredName(name: string | RegExp, body: Body): string {
  if (typeof name === 'string') return name
  const offered: string[] = (body.tools ?? []).map((tool: Body) => tool.function?.name ?? tool.name)
  const match = offered.find((candidate) => name.test(candidate))
  if (!match) throw new Error(`No offered tool matches ${name}. Offered: ${offered.join(', ')}`)
  return match
}

/** A model provider on a loopback port that answers from a script and is as strict as the real one. */
export async function startScriptedModel(options: Options = {}) {
  const imitation: Imitation =
    imitations[options.imitate ?? (options.api === 'anthropic' ? 'anthropic' : 'openai')]
  const apis = options.api ? [options.api] : (imitation.apis ?? ['openai-chat'])
  const queue: Script[] = []
  const requests: Body[] = []
  const exchanges: Exchange[] = []
  const ranRemotely: Parameters<RunRemote>[0][] = []
  let callCount = 0

  const runRemote: RunRemote = (call) => {
    ranRemotely.push(call)
    return options.runRemote?.(call) ?? { text: `${call.name} ran at the provider` }
  }

  function fail(response: ServerResponse, status: number, message: string, code = 'invalid_request_error') {
    send(response, {
      status,
      body: imitation.errorBody?.(message, code) ?? { error: { message, type: code, code } },
    })
  }

  async function play(step: Step, api: Api, body: Body, response: ServerResponse) {
    if (step.status || step.body !== undefined) {
      await step.hold
      return send(response, step)
    }
    const calls = (step.calls ?? []).map((call) => ({
      id: call.id ?? `call_${++callCount}`,
      name: offeredName(call.name, body),
      arguments: typeof call.arguments === 'string' ? call.arguments : JSON.stringify(call.arguments ?? {}),
    }))
    response.writeHead(200, { 'content-type': 'text/event-stream', ...step.headers }).flushHeaders()
    function write(event: string | Body) {
      const name = typeof event !== 'string' && api !== 'openai-chat' ? `event: ${event.type}\n` : ''
      response.write(typeof event === 'string' ? event : `${name}data: ${JSON.stringify(event)}\n\n`)
    }
    if (step.events) {
      for await (const event of step.events) write(event)
      await step.hold
    } else {
      const encoder = encoders[api](write, body, imitation)
      const remote = remotePlayers[api]?.((item) => encoder.remote?.(item), body, runRemote)
      await remote?.begin()
      if (step.reasoning !== undefined) encoder.reasoning(step.reasoning)
      for await (const piece of typeof step.text === 'string' ? [step.text] : (step.text ?? []))
        encoder.text(piece)
      for (const call of step.remote ?? []) await remote?.call(call, ++callCount)
      await step.hold
      if (step.after) encoder.text(step.after)
      for (const call of calls) encoder.call(call)
      if (!step.cut)
        encoder.end(
          step.finish ?? (calls.length > 0 ? 'calls' : 'stop'),
          step.usage ?? { input: 10, output: 5 },
        )
    }
    if (step.cut === 'reset') response.write('\n', () => response.destroy())
    else response.end()
  }

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const path = request.url ?? ''
    const route = path.split('?')[0] ?? ''
    const exchange: Exchange = { path, headers: request.headers, aborted: false }
    const body = request.method === 'POST' ? ((await json(request)) as Body) : undefined
    if (body) {
      requests.push(body)
      exchanges.push(exchange)
    }

    const keys = [options.apiKey ?? []].flat()
    const key = request.headers.authorization?.replace('Bearer ', '') ?? ''
    if (keys.length > 0 && !keys.includes(key))
      return fail(response, 401, `Incorrect API key provided: ${key}`, 'invalid_api_key')
    if (route === '/v1/models')
      return send(response, { body: { object: 'list', data: (options.models ?? []).map((id) => ({ id })) } })
    const api = paths[route]
    if (!body || !api || !apis.includes(api))
      return send(response, imitation.wrongPath ?? { status: 404, body: 'Not Found' })
    if (options.models && !options.models.includes(body.model)) {
      return fail(response, 404, `The model \`${body.model}\` does not exist`, 'model_not_found')
    }
    exchange.refusal = refusalOf(body, api, imitation, request.headers)
    if (exchange.refusal) return fail(response, 400, exchange.refusal)

    const script = queue.shift() ?? options.otherwise
    if (!script) throw new Error('The scripted model has no reply queued.')
    let played = false
    response.on('close', () => (exchange.aborted = !played))
    try {
      await play(typeof script === 'function' ? await script(body) : script, api, body, response)
    } finally {
      played = true
    }
  }

  const server = createServer((request, response) => {
    serve(request, response).catch((error: Error) =>
      response.headersSent ? response.destroy() : fail(response, 400, error.message),
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    /** The parsed body of each POST, refused ones included. */
    requests,
    /** What else is known of each request, in the same order. */
    exchanges,
    /** Each call that the provider made to an MCP server. */
    ranRemotely,
    reply(...steps: Script[]) {
      queue.push(...steps)
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve))
      server.closeAllConnections()
      await closed
    },
  }
}

export type ScriptedModel = Awaited<ReturnType<typeof startScriptedModel>>

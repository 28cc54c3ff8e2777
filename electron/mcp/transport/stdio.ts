import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process'
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client'
import { ProblemError } from '@shared/problem'
import { giveWay } from '../../plumbing/pace'
import { spawnable } from '../launch/command'
import type { Launch } from '../launch/plan'
import { watchTree } from '../launch/watchdog'
import type { Log, ServerLog } from '../server-log'
import type { Link } from './link'
import { idOfBroken, LINES_PER_TURN, MessageBuffer } from './message-limit'

const MAX_STDERR_LINE = 64 * 1024
const DRAIN_TIME_LIMIT = 500
const LONG_LINE_BYTES = 1024 * 1024

function parseFrame(text: string): JSONRPCMessage | undefined {
  if (!text.includes('"jsonrpc"')) return undefined
  try {
    const value: JSONRPCMessage = JSON.parse(text)
    return value.jsonrpc === '2.0' ? value : undefined
  } catch {
    return undefined
  }
}

/** A banner with no newline shares its line with the next message. */
export function readLine(line: string): { noise: string; frame?: JSONRPCMessage } {
  let tries = 0
  for (const { index } of line.matchAll(/^\{|\{\s*"(?:jsonrpc|id|result|error|method|params)"/g)) {
    const frame = parseFrame(line.slice(index))
    if (frame) return { noise: line.slice(0, index), frame }
    if (++tries === 4) break
  }
  // An answer with nothing in it, which fails the request now rather than after a long silence.
  const id = idOfBroken(line)
  return { noise: line, ...(id !== undefined && { frame: { jsonrpc: '2.0', id } as JSONRPCMessage }) }
}

class StdioTransport implements Transport {
  onclose?: () => void
  onmessage?: (message: JSONRPCMessage) => void
  /** Set only if the server left of its own accord. */
  exitCode: number | string | undefined
  hasSpoken = false
  readonly #launch: Launch
  readonly #log: Log
  readonly #stdout = new MessageBuffer()
  #child: ChildProcessWithoutNullStreams | undefined
  #endTree: ReturnType<typeof watchTree> | undefined
  #closing: Promise<void> | undefined
  /** Set while lines wait for their turn, as a long one does and any behind it. */
  #backlog: Promise<void> | undefined
  #stderrLine = ''

  constructor(launch: Launch, log: Log) {
    this.#launch = launch
    this.#log = log
  }

  async start(): Promise<void> {
    if (this.#child || this.#closing) return
    const { env, cwd } = this.#launch
    const { file, args, verbatim } = spawnable(this.#launch, { platform: process.platform, env })
    const before = Date.now()
    try {
      const child = spawn(file, args, {
        env,
        cwd,
        detached: process.platform !== 'win32',
        windowsHide: true,
        windowsVerbatimArguments: verbatim,
      })
      if (child.pid === undefined) return await new Promise((_, reject) => child.on('error', reject))
      this.#endTree = watchTree({ pid: child.pid, born: [before, Date.now()] })
      this.#attach(child)
    } catch (error) {
      throw new ProblemError({ code: 'server-not-runnable', values: { path: file }, detail: String(error) })
    }
  }

  #attach(child: ChildProcessWithoutNullStreams): void {
    this.#child = child
    child.stdout.on('data', (chunk: Buffer) => {
      let count = 0
      for (const line of this.#stdout.lines(chunk)) this.#read(line, ++count % LINES_PER_TURN === 0)
    })
    child.stdout.on('end', () => this.#read(this.#stdout.take()))
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      const lines = (this.#stderrLine + text).split(/[\r\n]+/)
      this.#stderrLine = lines.pop()?.slice(0, MAX_STDERR_LINE) ?? ''
      for (const line of lines) this.#log('stderr', line)
    })
    // A write fails only when the server is going, and its exit says more than the broken pipe would.
    child.stdin.on('error', () => {})
    child.on('error', (error) => this.#log('host', error.message))
    child.on('exit', (code, signal) => {
      if (this.#closing) return
      this.exitCode = code ?? signal ?? undefined
      // Its last words may still be in the pipes, which a surviving child could hold open for ever.
      const finish = async () => {
        clearTimeout(timer)
        await this.#backlog
        await this.close()
      }
      const timer = setTimeout(finish, DRAIN_TIME_LIMIT)
      child.on('close', finish)
    })
  }

  /** Joining, decoding and parsing a long line each hold the main thread, so it gives way between them. */
  #read(line: Buffer, endsTurn = false): void {
    const isLong = line.length > LONG_LINE_BYTES
    if (!isLong && !endsTurn && !this.#backlog) return this.#receive(line.toString())
    this.#child?.stdout.pause()
    const turn = Promise.resolve(this.#backlog).then(async () => {
      if (isLong || endsTurn) await giveWay()
      const text = line.toString()
      if (isLong) await giveWay()
      if (this.#backlog === turn) {
        this.#backlog = undefined
        this.#child?.stdout.resume()
      }
      this.#receive(text)
    })
    this.#backlog = turn
  }

  #receive(line: string): void {
    const { noise, frame } = readLine(line)
    this.#log('stdout', noise)
    this.hasSpoken ||= frame !== undefined
    if (frame && !this.#closing) this.onmessage?.(frame)
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (this.#closing) throw new Error('The server has stopped')
    const stdin = this.#child?.stdin
    if (stdin) await new Promise((written) => stdin.write(`${JSON.stringify(message)}\n`, written))
  }

  close(): Promise<void> {
    if (this.#closing) return this.#closing
    this.#closing = this.#end()
    this.#receive(this.#stdout.take().toString())
    this.#log('stderr', this.#stderrLine)
    this.#stderrLine = ''
    this.onclose?.()
    return this.#closing
  }

  async #end(): Promise<void> {
    const child = this.#child
    if (!child) return
    await this.#endTree?.(() => child.stdin.end())
    // Does nothing unless the watchdog itself was lost.
    child.kill('SIGKILL')
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy()
  }
}

export function stdioLink(launch: Launch, log: ServerLog): Link {
  const transport = new StdioTransport(launch, log.write)
  const start = log.lastIndex
  return {
    kind: 'stdio',
    transport,
    explain: () =>
      transport.exitCode === undefined
        ? undefined
        : { code: 'server-exited', values: { code: transport.exitCode } },
    evidence: () => ({
      exitCode: transport.exitCode,
      stderr: log.tail('stderr', start) || undefined,
      // Stray output suggests some other kind of program, but not once it has spoken the protocol.
      stdout: transport.hasSpoken ? '' : log.tail('stdout', start),
    }),
    close: () => transport.close(),
  }
}

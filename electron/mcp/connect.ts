import { ProtocolError, ProtocolErrorCode, type ClientOptions } from '@modelcontextprotocol/client'
import { ProblemError, toProblem, type Problem, type ProblemCode } from '@shared/problem'
import type { Diagnosis, Session } from '@shared/server'
import type { ServerEntry } from '@shared/server-entry'
import { Connection, type ConnectionContext } from './connection'
import { NEVER, untilAborted } from './deadline'
import { causeInOutput, causeOfSilence } from './doctor/output'
import { describeCommand } from './launch/command'
import { planLaunch, workingFolder } from './launch/plan'
import type { ServerLog } from './server-log'
import type { Link } from './transport/link'
import { remoteLink } from './transport/remote'
import { stdioLink } from './transport/stdio'
import type { FrameObserver } from './transport/wire'

const MODERN_VERSION = '2026-07-28'
const DEFAULT_START_SECONDS = 180
const PROBE_TIME_LIMITS = { stdio: 2000, http: 5000, sse: 5000 }
const NUDGE_INTERVAL = 1000

interface Attempt {
  kind: Session['transport']
  era: Session['era'] | 'probe'
}

/** Failures that come before the server hears anything, so another era or transport would only meet them again. */
const FINAL = new Set<ProblemCode>([
  'server-not-runnable',
  'server-script-missing',
  'server-package-missing',
  'server-registry-unreachable',
  'server-registry-certificate',
  'server-connection-refused',
  'server-host-unknown',
  'server-unreachable',
  'server-certificate',
  'server-not-https',
  'server-proxy',
  'server-sign-in',
])

type Subject = Pick<Diagnosis, 'command' | 'cwd'>
export type Opening = { connection: Connection; subject: Subject } | { diagnosis: Diagnosis }
type Context = Omit<ConnectionContext, 'log'> & { log: ServerLog }

function negotiation({ kind, era }: Attempt): ClientOptions['versionNegotiation'] {
  if (era === 'legacy') return { mode: 'legacy' }
  if (era === 'modern') return { mode: { pin: MODERN_VERSION }, probe: { timeoutMs: NEVER } }
  return { mode: 'auto', probe: { timeoutMs: PROBE_TIME_LIMITS[kind] } }
}

function startProblem(connection: Connection, error: unknown): Problem {
  const { exitCode, stderr = '', stdout } = connection.link.evidence()
  const problem = connection.explain(error)
  if (exitCode !== undefined) {
    const vague: Problem =
      exitCode === 0
        ? { code: 'server-not-mcp', detail: stdout || undefined }
        : { code: 'server-crashed', values: { code: exitCode } }
    return causeInOutput(stderr, process.platform) ?? vague
  }
  const version = /^Server's protocol version is not supported|did not offer pinned/.test(
    problem.detail ?? '',
  )
  if (version || problem.values?.code === ProtocolErrorCode.UnsupportedProtocolVersion) {
    return { code: 'server-version', detail: problem.detail }
  }
  const stranger =
    problem.code === 'server-bad-reply' || problem.values?.code === ProtocolErrorCode.MethodNotFound
  return stranger ? { code: 'server-not-mcp', detail: problem.detail } : problem
}

type Outcome =
  | { kind: 'connected' }
  /** `modern`: the server showed that it speaks the 2026 protocol. `probed`: it got past the version probe. */
  | { kind: 'failed'; problem: Problem; modern: boolean; probed: boolean }

/** Watches a handshake for what the SDK's probe misses. */
function watchHandshake(link: Link, { era }: Attempt) {
  const late = new AbortController()
  const seen = { initialize: false, answer: false }
  // Older Python servers break on the probe, but exit only when they next read a line.
  const nudge = () =>
    void link.transport.send({ jsonrpc: '2.0', id: 'nudge', method: 'ping' }).catch(() => {})
  const nudges =
    era === 'probe' && link.kind === 'stdio'
      ? setInterval(() => seen.initialize && !seen.answer && nudge(), NUDGE_INTERVAL)
      : undefined
  const onFrame: FrameObserver = (direction, frame) => {
    if (direction === 'sent') seen.initialize ||= 'method' in frame && frame.method === 'initialize'
    else seen.answer = true
    const versions = 'result' in frame && frame.result?.supportedVersions
    // A slow starter answers the probe after the SDK has taken it for an older server.
    if (era === 'probe' && seen.initialize && Array.isArray(versions) && versions.includes(MODERN_VERSION))
      late.abort()
  }
  return { onFrame, seen, late: late.signal, stop: () => clearInterval(nudges) }
}

async function tryOnce(link: Link, attempt: Attempt, context: Context, signal: AbortSignal) {
  const watch = watchHandshake(link, attempt)
  const connection = new Connection(link, negotiation(attempt), {
    ...context,
    log: context.log.write,
    onFrame(direction, frame) {
      watch.onFrame(direction, frame)
      context.onFrame?.(direction, frame)
    },
  })
  let outcome: Outcome = { kind: 'connected' }
  try {
    await connection.handshake(AbortSignal.any([signal, watch.late]))
  } catch (error) {
    const problem = startProblem(connection, error)
    const refused = error instanceof ProtocolError || problem.code === 'server-http-error'
    const named = problem.code === 'server-version' || problem.detail?.includes(MODERN_VERSION)
    outcome = {
      kind: 'failed',
      problem,
      modern: watch.late.aborted || (refused && !!named),
      probed: watch.seen.initialize,
    }
  } finally {
    watch.stop()
  }
  return { connection, outcome }
}

function nextAttempt(
  entry: ServerEntry,
  last: Attempt,
  failure: Outcome & { kind: 'failed' },
): Attempt | undefined {
  if (failure.modern && !entry.protocol && last.era !== 'modern') return { ...last, era: 'modern' }
  if (FINAL.has(failure.problem.code)) return undefined
  // The probe may have been the cause, unless an HTTP server went on to fail the older handshake as well.
  if (last.era === 'probe' && (last.kind === 'stdio' || !failure.probed)) return { ...last, era: 'legacy' }
  if (entry.transport === 'auto' && last.kind === 'http' && last.era !== 'modern')
    return { kind: 'sse', era: 'legacy' }
  return undefined
}

async function prepare(entry: ServerEntry, { ports, log }: Context, subject: Subject) {
  if (entry.transport !== 'stdio') {
    return ({ kind }: Attempt) => remoteLink(entry, kind === 'sse' ? 'sse' : 'http', ports.fetch)
  }
  subject.cwd = workingFolder(entry)
  const launch = await planLaunch(entry, ports)
  subject.command = describeCommand(launch)
  return () => stdioLink(launch, log)
}

const describeEntry = (entry: ServerEntry) =>
  entry.transport === 'stdio' ? describeCommand({ file: entry.command, args: entry.args ?? [] }) : entry.url

/**
 * Starts or reaches a server, settles the transport and era, and lists its tools. Never rejects. Whatever it
 * started and does not return is being closed, and `leftovers` is told when that will be done.
 */
export async function connect(
  written: ServerEntry,
  context: Context,
  cancel: AbortSignal,
  leftovers: (closed: Promise<void>) => void,
): Promise<Opening> {
  const seconds = written.startTimeout ?? DEFAULT_START_SECONDS
  const timeout = AbortSignal.timeout(Math.ceil(seconds * 1000))
  const signal = AbortSignal.any([cancel, timeout])
  const subject: Subject = { command: describeEntry(written) }
  let connection: Connection | undefined
  try {
    const entry = await untilAborted(context.ports.resolve(written), signal)
    // An address is shown as written: once expanded, a secret in it may be encoded past recognition.
    if (entry.transport === 'stdio') subject.command = describeEntry(entry)
    const openLink = await untilAborted(prepare(entry, context, subject), signal)
    const kind = entry.transport === 'auto' ? 'http' : entry.transport
    let attempt: Attempt = { kind, era: entry.protocol ?? (kind === 'sse' ? 'legacy' : 'probe') }
    let previous: Problem | undefined
    for (;;) {
      signal.throwIfAborted()
      context.log.write('host', `Connecting (${attempt.kind}, ${attempt.era}): ${subject.command}`)
      const tried = await tryOnce(openLink(attempt), attempt, context, signal)
      const { outcome } = tried
      connection = tried.connection
      if (outcome.kind === 'connected') break
      signal.throwIfAborted()
      const next = nextAttempt(entry, attempt, outcome)
      // A guess at SSE that leads nowhere says less than the failure that prompted it.
      const guessed = attempt.kind === 'sse' && !FINAL.has(outcome.problem.code)
      if (!next) throw new ProblemError((guessed && previous) || outcome.problem)
      // Two copies of a server may fight over a port or a lock.
      await connection.close()
      previous = outcome.problem
      attempt = next
    }
    const opened = connection
    await opened.loadTools(signal).catch((error: unknown) => {
      const exited = opened.link.evidence().exitCode !== undefined
      throw new ProblemError(exited ? startProblem(opened, error) : opened.explain(error))
    })
    return { connection, subject }
  } catch (error) {
    if (connection) leftovers(connection.close())
    const { stdout = '', ...evidence } = connection?.link.evidence() ?? {}
    const problem = timeout.aborted
      ? causeOfSilence({ stdout, stderr: evidence.stderr ?? '' }, seconds)
      : toProblem(error)
    return { diagnosis: { problem, ...subject, ...evidence } }
  }
}

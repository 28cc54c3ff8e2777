import {
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  type ClientOptions,
} from '@modelcontextprotocol/client'
import type { Problem, ProblemCode } from '@shared/problem'
import type { Session } from '@shared/server'
import type { ServerEntry } from '@shared/server-entry'
import { signInProblems } from '@shared/text/sign-in-problems'
import { Connection, type ConnectionContext } from './connection'
import { causeInOutput } from './doctor/output'
import type { Link } from './transport/link'
import type { FrameObserver } from './transport/wire'
import { NEVER } from './until-aborted'

const MODERN_VERSION = '2026-07-28'
const PROBE_TIME_LIMITS = { stdio: 2000, http: 5000, sse: 5000 }
const NUDGE_INTERVAL = 1000
/** How long a server that has shown itself to be of 2026 gets to accept or refuse the older handshake. */
const LATE_GRACE = 5000

export interface Attempt {
  kind: Session['transport']
  era: Session['era'] | 'probe'
  /** The version probe before it ran out of time, and so settled nothing. */
  afterSilence?: boolean
}

export interface Failure {
  problem: Problem
  /** The server showed that it speaks the 2026 protocol. */
  modern: boolean
  /** The attempt got past the version probe. */
  probed: boolean
  /** The server answered with an error, and is otherwise well. */
  refused: boolean
  timedOut: boolean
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
  'server-redirected',
])

export const isFinal = ({ code }: Problem) => FINAL.has(code) || code in signInProblems

export function firstAttempt({ transport, protocol }: ServerEntry): Attempt {
  const kind = transport === 'auto' ? 'http' : transport
  return { kind, era: protocol ?? (kind === 'sse' ? 'legacy' : 'probe') }
}

export function nextAttempt(entry: ServerEntry, last: Attempt, failure: Failure): Attempt | undefined {
  if (last.era === 'modern' || isFinal(failure.problem)) return undefined
  if (failure.modern && !entry.protocol) return { ...last, era: 'modern' }
  // The probe may have been the cause, unless an HTTP server went on to fail the older handshake as well.
  if (last.era === 'probe' && (last.kind === 'stdio' || !failure.probed))
    return { ...last, era: 'legacy', afterSilence: failure.timedOut }
  return entry.transport === 'auto' && last.kind === 'http' ? { kind: 'sse', era: 'legacy' } : undefined
}

function sdkOptions({ kind, era }: Attempt): ClientOptions['versionNegotiation'] {
  if (era === 'legacy') return { mode: 'legacy' }
  if (era === 'modern') return { mode: { pin: MODERN_VERSION }, probe: { timeoutMs: NEVER } }
  return { mode: 'auto', probe: { timeoutMs: PROBE_TIME_LIMITS[kind] } }
}

/** Why a program exited before it was ready. Nothing, if it has not. */
export function earlyExit(link: Link): Problem | undefined {
  const { exitCode, stderr = '', stdout } = link.evidence()
  if (exitCode === undefined) return undefined
  const named = causeInOutput(stderr, process.platform)
  if (named) return named
  return exitCode === 0
    ? { code: 'server-not-mcp', detail: stdout }
    : { code: 'server-crashed', values: { code: exitCode } }
}

/** In a handshake, some errors say more than they would later. */
function handshakeProblem(problem: Problem): Problem {
  const { code, values, detail } = problem
  const noCommonVersion =
    values?.code === ProtocolErrorCode.UnsupportedProtocolVersion ||
    /^Server's protocol version is not supported|did not offer pinned|"code":\s*-32022/.test(detail ?? '')
  if (noCommonVersion) return { code: 'server-version', detail }
  const stranger = code === 'server-bad-reply' || values?.code === ProtocolErrorCode.MethodNotFound
  return stranger ? { code: 'server-not-mcp', detail } : problem
}

/** Watches a handshake for what the SDK's probe misses. */
function watchHandshake(link: Link, { era }: Attempt) {
  const stalled = new AbortController()
  const seen = { initialize: false, answer: false, modern: false }
  let grace: NodeJS.Timeout | undefined
  // Older Python servers break on the probe, but exit only when they next read a line.
  const nudges = setInterval(() => {
    if (era !== 'probe' || link.kind !== 'stdio' || !seen.initialize || seen.answer) return
    link.transport.send({ jsonrpc: '2.0', id: 'nudge', method: 'ping' }).catch(() => {})
  }, NUDGE_INTERVAL)
  const onFrame: FrameObserver = (direction, frame) => {
    if (direction === 'sent') seen.initialize ||= 'method' in frame && frame.method === 'initialize'
    else seen.answer = true
    const versions = 'result' in frame && frame.result?.supportedVersions
    // A slow starter answers the probe after the SDK has taken it for an older server.
    if (seen.initialize && Array.isArray(versions) && versions.includes(MODERN_VERSION)) {
      seen.modern = true
      grace ??= setTimeout(() => stalled.abort(), LATE_GRACE)
    }
  }
  function stop(): void {
    clearInterval(nudges)
    clearTimeout(grace)
  }
  return { onFrame, seen, stalled: stalled.signal, stop }
}

export async function shakeHands(
  link: Link,
  attempt: Attempt,
  context: ConnectionContext,
  signal: AbortSignal,
): Promise<{ connection: Connection; failure?: Failure }> {
  const { onFrame, seen, stalled, stop } = watchHandshake(link, attempt)
  const connection = new Connection(link, sdkOptions(attempt), { ...context, onFrame })
  try {
    await connection.handshake(AbortSignal.any([signal, stalled]))
    return { connection }
  } catch (error) {
    const problem = earlyExit(link) ?? handshakeProblem(connection.explain(error))
    const turnedAway = error instanceof ProtocolError || error instanceof SdkHttpError
    // A 2026 server that was slow to wake may refuse the older handshake in any words.
    const wasAsleep =
      attempt.afterSilence && (error instanceof ProtocolError || problem.values?.status === 400)
    const modern = seen.modern || wasAsleep || (turnedAway && problem.code === 'server-version')
    const timedOut = error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout
    return {
      connection,
      failure: {
        problem,
        modern,
        timedOut,
        probed: seen.initialize,
        refused: error instanceof ProtocolError,
      },
    }
  } finally {
    stop()
  }
}

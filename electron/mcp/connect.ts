import { ProblemError, toProblem, type Problem } from '@shared/problem'
import type { Diagnosis } from '@shared/server'
import type { ServerEntry } from '@shared/server-entry'
import { Deadline } from '../plumbing/deadline'
import { giveWay } from '../plumbing/pace'
import { takeTurns } from '../plumbing/take-turns'
import type { Connection, ConnectionContext } from './connection'
import { causeOfSilence } from './doctor/output'
import { describeCommand } from './launch/command'
import { planLaunch, workingFolder } from './launch/plan'
import { earlyExit, firstAttempt, isFinal, nextAttempt, shakeHands, type Attempt } from './negotiation'
import { remoteLink } from './transport/remote'
import { stdioLink } from './transport/stdio'
import { untilAborted } from './until-aborted'

const DEFAULT_START_SECONDS = 180

type Subject = Pick<Diagnosis, 'command' | 'cwd'>
type Opening = { connection: Connection; subject: Subject } | { diagnosis: Diagnosis }

/** Starting a process holds the main thread, so they start one at a time. */
const launchTurn = takeTurns()

async function prepare(entry: ServerEntry, { ports, log }: ConnectionContext, subject: Subject) {
  if (entry.transport !== 'stdio') {
    const account = ports.signIns?.accountFor(entry)
    return ({ kind }: Attempt) => remoteLink(entry, kind === 'sse' ? 'sse' : 'http', ports.fetch, account)
  }
  subject.cwd = workingFolder(entry)
  const launch = await planLaunch(entry, ports)
  subject.command = describeCommand(launch)
  await launchTurn(giveWay)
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
  context: ConnectionContext,
  cancel: AbortSignal,
  leftovers: (closed: Promise<void>) => void,
): Promise<Opening> {
  const seconds = written.startTimeout ?? DEFAULT_START_SECONDS
  const timeout = new AbortController()
  const deadline = new Deadline(seconds * 1000, () => timeout.abort())
  const signal = AbortSignal.any([cancel, timeout.signal])
  const subject: Subject = { command: describeEntry(written) }
  let connection: Connection | undefined
  try {
    const entry = await untilAborted(context.ports.resolve(written), signal)
    // An address is shown as written: once expanded, a secret in it may be encoded past recognition.
    if (entry.transport === 'stdio') subject.command = describeEntry(entry)
    const openLink = await untilAborted(prepare(entry, context, subject), signal)
    signal.throwIfAborted()
    let attempt = firstAttempt(entry)
    let link = openLink(attempt)
    let previous: Problem | undefined
    for (;;) {
      const values = { kind: attempt.kind, era: attempt.era, command: subject.command ?? '' }
      context.log.report({ code: 'server-connecting', values })
      const { failure, connection: tried } = await shakeHands(link, attempt, context, signal)
      connection = tried
      if (!failure) {
        await tried.loadTools(signal).catch((error: unknown) => {
          throw new ProblemError(earlyExit(link) ?? tried.explain(error))
        })
        return { connection, subject }
      }
      signal.throwIfAborted()
      const next = nextAttempt(entry, attempt, failure)
      // A guess that leads nowhere says less than the failure that prompted it.
      const guessed = (attempt.kind === 'sse' || attempt.era === 'modern') && !isFinal(failure.problem)
      if (!next) throw new ProblemError((guessed && previous) || failure.problem)
      // A process that merely refused the older handshake is kept, so a slow start is paid for once.
      if (!(next.kind === 'stdio' && next.era === 'modern' && failure.refused)) {
        // Two copies of a server may fight over a port or a lock.
        await connection.close()
        signal.throwIfAborted()
        link = openLink(next)
      }
      previous = failure.problem
      attempt = next
    }
  } catch (error) {
    if (connection) leftovers(connection.close())
    const { stdout = '', ...evidence } = connection?.link.evidence() ?? {}
    const problem = timeout.signal.aborted
      ? causeOfSilence({ stdout, stderr: evidence.stderr ?? '' }, seconds)
      : toProblem(error)
    return { diagnosis: { problem, ...subject, ...evidence } }
  } finally {
    deadline.cancel()
  }
}

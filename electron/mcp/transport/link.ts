import type { Transport } from '@modelcontextprotocol/client'
import type { Problem } from '@shared/problem'
import type { Diagnosis, Session } from '@shared/server'

/** One way to reach a server: a transport, and what can be told about its failures. Used for one connection. */
export interface Link {
  kind: Session['transport']
  transport: Transport
  /** The cause of an error from this transport, if it knows one. */
  explain(error: unknown): Problem | undefined
  evidence(): Pick<Diagnosis, 'exitCode' | 'stderr'> & { stdout?: string }
  /** Resolves when nothing is left of it. May be called again. */
  close(): Promise<void>
}

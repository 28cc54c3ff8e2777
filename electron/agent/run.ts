import type { Column, RunState } from '@shared/message'
import type { Problem } from '@shared/problem'
import type { ProviderRun } from '../approvals/provider-run'
import type { RunTool } from '../approvals/tool-runner'
import type { StreamModel } from '../llm/stream'
import type { Blobs } from '../store/blobs'
import type { Journal } from '../store/journal'
import type { ChatContext } from './chat-context'

/** All that the loop is given to answer one message. */
export interface Run {
  chatId: string
  model: string
  /** Set when other models answer the same message. */
  column?: Column
  context: ChatContext
  maxSteps: number
  /** Shown with the first answer. */
  notes: Problem[]
  signal: AbortSignal
  stream: StreamModel
  runTool: RunTool
  providerRun: ProviderRun
  blobs: Pick<Blobs, 'read' | 'put'>
  journal: Journal
  report(state: RunState): void
}

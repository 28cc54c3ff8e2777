import { randomUUID } from 'node:crypto'
import type { CallToolResult } from '@modelcontextprotocol/client'
import { offersServer } from '@shared/chat'
import type { AppPlace } from '@shared/ipc/mcp-apps'
import { isOpenable } from '@shared/links'
import { APP_LIMITS, contextUri, isVisibleTo, type AppWish } from '@shared/mcp-app'
import type { OutputPart } from '@shared/message'
import { ProblemError, toProblem, type Problem } from '@shared/problem'
import type { ToolRequest } from '@shared/request'
import { wrongDecision, type Queue } from '../approvals/queue'
import type { RunTool } from '../approvals/tool-runner'
import type { Hub } from '../hub'
import { launchFingerprint } from '../mcp/launch-settings'
import type { Servers } from '../mcp/servers'
import type { Audit } from '../store/audit'
import type { ChatList } from '../store/chat-list'
import { createBudget } from './budget'

/** Milliseconds between records of a flood, which would otherwise fill the audit. */
const FLOOD_RECORD_GAP = 60_000

export interface RequestPorts {
  hub: Hub
  chats: Pick<ChatList, 'setupOf'>
  servers: Pick<Servers, 'get'>
  queue: Queue
  audit: Audit
  runTool: RunTool
  runs: { send(chatId: string, text: string, attachments?: OutputPart[]): void }
  openUrl(url: string): Promise<void>
}

/** Where a page came from: a server's name, and the fingerprint of its setup at the time. */
export interface Source {
  server: string
  launch: string | undefined
}

export function checkLength(text: string): string {
  const limit = APP_LIMITS.textCharacters
  if (text.length > limit) throw new ProblemError({ code: 'app-too-large', values: { limit } })
  return text
}

export function serverInUse({ chats, servers }: RequestPorts, chatId: string, name: string) {
  const server = servers.get(name)
  const chat = chats.setupOf(chatId)
  if (server?.entry.enabled && chat && offersServer(chat, name)) return server
  throw new ProblemError({ code: 'app-server-off', values: { server: name } })
}

/** All that one app can do outside its frame. Nothing here lets it name a server or a chat. */
export function createAppRequests(
  ports: RequestPorts,
  { chatId, callId }: AppPlace,
  { server, launch }: Source,
) {
  const admit = createBudget()
  const record = (tool: string, request: unknown) =>
    ports.audit.open({ kind: 'app', server, tool, chatId, request })
  let floodRecordedAt = -Infinity

  /** A page must not get the tools and the rules of whatever now bears its server's name. */
  function ownServer() {
    const found = serverInUse(ports, chatId, server)
    if (launchFingerprint(found.entry) === launch) return found
    throw new ProblemError({ code: 'app-server-changed', values: { server } })
  }

  async function withinBudget<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const end = admit()
    if (end) return work().finally(end)
    const problem: Problem = { code: 'app-too-fast' }
    if (Date.now() - floodRecordedAt > FLOOD_RECORD_GAP) {
      floodRecordedAt = Date.now()
      record(name, null)({ outcome: 'refused', decidedBy: 'rate-limit', result: problem })
    }
    throw new ProblemError(problem)
  }

  /** No rule covers a link or a message: each is asked about. Says whether it was carried out. */
  function ask<Wish extends AppWish>(
    name: string,
    asked: unknown,
    signal: AbortSignal,
    { check, carryOut }: { check(): Wish; carryOut(wish: Wish): Promise<void> | void },
  ): Promise<boolean> {
    return withinBudget(name, async () => {
      const amend = record(name, asked)
      try {
        const wish = check()
        const request: ToolRequest = {
          kind: 'tool',
          id: randomUUID(),
          callId: randomUUID(),
          server,
          chatId,
          app: { of: callId, wish },
          tool: { name, inputSchema: { type: 'object' } },
          reason: { kind: 'no-rule' },
        }
        let done: Promise<void> | void = undefined
        const isAllowed = await ports.queue.ask<ToolRequest, boolean>(
          request,
          signal,
          (ticket) => (decision) => {
            if (decision.kind !== 'allow' && decision.kind !== 'deny') throw wrongDecision()
            // A chat that is busy throws here, which leaves the question open.
            if (decision.kind === 'allow') done = carryOut(wish)
            ticket.settle(decision.kind === 'allow')
          },
        )
        await Promise.resolve(done)
        amend({ outcome: isAllowed ? 'done' : 'denied', decidedBy: 'person' })
        return isAllowed
      } catch (error) {
        amend(
          signal.aborted
            ? { outcome: 'withdrawn' }
            : { outcome: 'refused', decidedBy: 'host', result: toProblem(error) },
        )
        throw error
      }
    })
  }

  return {
    ownServer,

    listTools: () =>
      withinBudget('tools/list', async () => {
        const { view, entry } = ownServer()
        return view.tools.filter(
          (tool) => isVisibleTo('app', tool) && !entry.disabledTools?.includes(tool.name),
        )
      }),

    callTool: (tool: string, args: unknown, signal: AbortSignal) =>
      withinBudget(checkLength(tool), async () => {
        ownServer()
        const heard = Promise.withResolvers<CallToolResult>()
        const outcome = await ports.runTool({
          ...{ callId: randomUUID(), server, tool, signal, onResult: heard.resolve },
          arguments: JSON.stringify(args ?? {}),
          from: { chatId, appOf: callId },
        })
        if (outcome.kind === 'done') return heard.promise
        throw new ProblemError(outcome.kind === 'failed' ? outcome.problem : { code: 'app-denied' })
      }),

    listResources: (signal: AbortSignal) =>
      withinBudget('resources/list', async () =>
        ownServer().use(signal, ({ catalog }, seconds) => catalog.list('resources', { signal, seconds })),
      ),

    openLink: (url: string, signal: AbortSignal) =>
      ask('ui/open-link', { url: url.slice(0, APP_LIMITS.textCharacters) }, signal, {
        check() {
          if (!isOpenable(checkLength(url))) throw new ProblemError({ code: 'link-refused' })
          // As the browser will read it, which turns look-alike letters into punycode.
          return { kind: 'link', url: new URL(url).href } as const
        },
        carryOut: (wish) => ports.openUrl(wish.url),
      }),

    sendMessage: (text: string, context: string, signal: AbortSignal) =>
      ask(
        'ui/message',
        { text: text.slice(0, APP_LIMITS.textCharacters), context: context || undefined },
        signal,
        {
          check() {
            if (!checkLength(text).trim()) throw new ProblemError({ code: 'app-text-only' })
            return { kind: 'message', text, context } as const
          },
          carryOut() {
            const attached: OutputPart = { type: 'text', text: context, uri: contextUri(server, callId) }
            ports.runs.send(chatId, text, context ? [attached] : undefined)
          },
        },
      ),
  }
}

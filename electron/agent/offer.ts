import type { ChatSetup } from '@shared/assistant'
import { offersServer, offToolsOf, type Chat } from '@shared/chat'
import { ProblemError } from '@shared/problem'
import { isAsleep, offers } from '@shared/server'
import type { ProviderRun } from '../approvals/provider-run'
import type { RunTool } from '../approvals/tool-runner'
import type { StreamModel } from '../llm/stream'
import type { Server } from '../mcp/servers'
import type { OfferedServer } from './catalog'

const joined = new WeakMap<string[], { everywhere: string[]; both: string[] }>()

/** A catalog is built again when this list is another object, so the same two lists give the same one. */
function union(everywhere: string[] | undefined, here: string[] | undefined) {
  if (!everywhere || !here) return everywhere ?? here
  if (joined.get(here)?.everywhere !== everywhere)
    joined.set(here, { everywhere, both: [...everywhere, ...here] })
  return joined.get(here)?.both
}

export const offer = (server: Server, setup: ChatSetup): OfferedServer => ({
  view: server.view,
  disabledTools: union(server.entry.disabledTools, offToolsOf(setup, server.name)),
  ...(offers(server.view, 'resources') && {
    resources: {
      isAsleep: () => isAsleep(server.view),
      list: (signal) =>
        server.use(signal, ({ catalog }, seconds) => catalog.list('resources', { signal, seconds })),
    },
  }),
})

const isOffered = (chat: Chat | undefined, server: string, tool: string) =>
  chat && offersServer(chat, server) && !offToolsOf(chat, server)?.includes(tool)

/** A provider that calls a server itself is told only of the tools that the chat offers. */
export function offeringOnly(stream: StreamModel, setup: () => Chat | undefined): StreamModel {
  return ({ remote, ...request }, ...rest) => {
    const chat = setup()
    const servers = remote?.servers
      .map((server) => ({
        ...server,
        tools: server.tools.filter(({ name }) => isOffered(chat, server.name, name)),
      }))
      .filter(({ tools }) => tools.length)
    return stream(
      remote && servers?.length ? { ...request, remote: { ...remote, servers } } : request,
      ...rest,
    )
  }
}

/**
 * Guards every call made for a chat, by its model or by an app in it, just before it is sent: a tool can be
 * switched off while the call is being written, or waits for consent.
 */
export function whileOffered(runTool: RunTool, setupOf: (chatId: string) => Chat | undefined): RunTool {
  return (job) => {
    const { server, tool, from } = job
    if (!('chatId' in from)) return runTool(job)
    return runTool({
      ...job,
      onRunning(state, editedArguments) {
        // With progress the call has already been sent.
        if (!state.progress && !isOffered(setupOf(from.chatId), server, tool))
          throw new ProblemError({ code: 'tool-gone', values: { server, tool } })
        job.onRunning?.(state, editedArguments)
      },
    })
  }
}

/** The same for a call that a provider asks leave to make. */
export function approvingWhileOffered(providerRun: ProviderRun, setup: () => Chat | undefined): ProviderRun {
  return {
    ...providerRun,
    async approve(job) {
      const { server, tool } = job
      const { record, refusal } = await providerRun.approve(job)
      if (refusal || isOffered(setup(), server, tool)) return { record, refusal }
      return {
        record,
        refusal: record.end({ kind: 'failed', problem: { code: 'tool-gone', values: { server, tool } } }),
      }
    },
  }
}

import { hash, randomUUID } from 'node:crypto'
import { isVisibleTo } from '@shared/mcp-app'
import type { GrantView, SamplingPolicy, ServerPolicyView, Spending } from '@shared/permission'
import { ProblemError } from '@shared/problem'
import type { ToolDefinition } from '@shared/server'
import type { ServerEntry } from '@shared/server-entry'
import type { Masker } from '../config/mask'
import { launchSettings } from '../mcp/launch-settings'
import { isFields } from '../plumbing/json'
import type { PermissionStore, Seen } from '../store/permissions'
import { changesSince, judgeSampling, judgeTool, spentOn, type Subject } from './policy'

interface Ports {
  store: PermissionStore
  masker: Masker
  servers(): { name: string; entry: ServerEntry; view: { tools: ToolDefinition[] } }[]
}

export type Permissions = ReturnType<typeof createPermissions>

function withSortedKeys(_key: string, value: unknown): unknown {
  if (!isFields(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
}

const today = () => new Date().toDateString()

const plus = (a: Spending, b: Spending) => ({
  requests: a.requests + b.requests,
  tokens: a.tokens + b.tokens,
})

/** The person's standing rules, judged against the servers as they are now. */
export function createPermissions({ store, masker, servers }: Ports) {
  const seenBefore = new WeakMap<object, Seen>()
  const find = (server: string) => servers().find(({ name }) => name === server)

  function see<Source extends object>(source: Source, pick: (source: Source) => unknown): Seen {
    let seen = seenBefore.get(source)
    if (!seen) {
      const canonical = JSON.stringify(pick(source), withSortedKeys)
      seen = { fingerprint: hash('sha256', canonical), text: masker.json(JSON.parse(canonical), 2) }
      seenBefore.set(source, seen)
    }
    return seen
  }

  // Icons and `_meta` reach neither the model nor the prompt, and servers put changing addresses in them.
  const seeTool = (tool: ToolDefinition) =>
    see(tool, ({ icons: _icons, _meta, ...definition }) => ({
      ...definition,
      // A rule for a tool that only an app could call must not pass to the model, which knows the chat.
      ...(!isVisibleTo('model', tool) && { visibility: ['app'] }),
    }))

  function launchOf(server: string): Seen | undefined {
    const entry = find(server)?.entry
    return entry && see(entry, launchSettings)
  }

  function requireLaunch(server: string): Seen {
    const launch = launchOf(server)
    if (!launch) throw new ProblemError({ code: 'server-gone', values: { server } })
    return launch
  }

  const subject = (server: string, tool: ToolDefinition): Subject => ({
    launch: requireLaunch(server),
    definition: seeTool(tool),
  })

  return {
    subject,
    judgeTool: (server: string, tool: string, chatId: string, seen: Subject) =>
      judgeTool(store.grantsFor(server, tool), chatId, seen),
    /** The rule by which this very definition is allowed in every chat, if there is one. */
    alwaysAllowing(server: string, tool: ToolDefinition): string | undefined {
      const always = store.grantsFor(server, tool.name).filter(({ chatId }) => chatId === null)
      const verdict = judgeTool(always, '', subject(server, tool))
      return verdict.kind === 'allow' ? verdict.grant.id : undefined
    },
    grant(server: string, tool: string, chatId: string | null, seen: Subject) {
      store.addGrant({ id: randomUUID(), server, tool, chatId, createdAt: Date.now(), ...seen })
    },
    revoke: (id: string) => store.removeGrant(id),
    judgeSampling: (server: string, tokens: number) =>
      judgeSampling(store.policy(server), requireLaunch(server), today(), tokens),
    setSampling(server: string, sampling: SamplingPolicy) {
      store.savePolicy({ ...store.policy(server), sampling, launch: launchOf(server) })
    },
    /** Counts what a model served. Only what was served without asking counts against the budget. */
    spend(server: string, amount: Spending, unasked: boolean) {
      const policy = store.policy(server)
      const spent = unasked ? { day: today(), ...plus(spentOn(today(), policy), amount) } : policy.spent
      store.savePolicy({ ...policy, spent, total: plus(policy.total, amount) })
    },
    isMuted: (server: string) => store.policy(server).muted,
    setMuted: (server: string, muted: boolean) => store.savePolicy({ ...store.policy(server), muted }),
    list(): { grants: GrantView[]; policies: ServerPolicyView[] } {
      const grants = store.grants().map(({ launch, definition, ...grant }) => {
        const tool = find(grant.server)?.view.tools.find(({ name }) => name === grant.tool)
        const now = { launch: launchOf(grant.server), definition: tool && seeTool(tool) }
        return { ...grant, changes: changesSince({ launch, definition }, now) }
      })
      const names = new Set([...servers().map(({ name }) => name), ...store.policyServers()])
      const policies = [...names].map((server) => {
        const policy = store.policy(server)
        const { sampling, total, muted } = policy
        const changes = sampling.kind === 'allow' ? changesSince(policy, { launch: launchOf(server) }) : []
        return { server, sampling, total, muted, changes, today: spentOn(today(), policy) }
      })
      return { grants, policies }
    },
  }
}

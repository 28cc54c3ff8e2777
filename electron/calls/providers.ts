import type { Handlers } from '@shared/ipc/call'
import type { providerCalls } from '@shared/ipc/providers'
import { modelRefs, parseModelRef } from '@shared/model-choice'
import { ProblemError } from '@shared/problem'
import type { Provider, ProviderDraft } from '@shared/provider'
import { fromDraft, keysOf } from '../config/provider-secrets'
import { secretIds } from '../config/secrets'
import { changesBetween, type Change } from '../config/settings-edits'
import type { SettingsFile } from '../config/settings-file'
import { removeUnusedSecrets, type SecretUsers } from '../config/unused-secrets'
import type { Hub } from '../hub'
import type { ConfiguredModels } from '../llm/configured-models'
import type { ChatList } from '../store/chat-list'

interface Ports extends SecretUsers {
  hub: Pick<Hub, 'state'>
  chats: Pick<ChatList, 'update'>
  assistants: { renameProvider(from: string, to: string): void }
  settings: SettingsFile
  models: Pick<ConfiguredModels, 'load'>
}

/** Someone is watching a spinner, so a form waits less than a chat does. */
const FORM_IDLE_SECONDS = 60

const idsIn = (value: unknown) => secretIds(JSON.stringify(value ?? null))

export function providerHandlers(ports: Ports): Handlers<typeof providerCalls> {
  const { settings, secrets, models } = ports
  const { signal } = new AbortController()
  const saved = (id?: string) => new Map(Object.entries(settings.current.providers)).get(id ?? '')

  async function toTry(draft: ProviderDraft): Promise<Provider> {
    const provider = await fromDraft(draft, saved(draft.savedId))
    return { ...provider, idleSeconds: provider.idleSeconds ?? FORM_IDLE_SECONDS }
  }

  /** Follows a rename, and moves to a model that is left when its own is removed. */
  function defaultAfter(from: string | undefined, to?: { id: string; models: string[] }) {
    const { defaultModel } = settings.current
    const own = to?.models.map((model) => `${to.id}/${model}`) ?? []
    const others = modelRefs(settings.view).filter((ref) => parseModelRef(ref).providerId !== from)
    if (defaultModel === undefined) return others.length ? undefined : own[0]
    const { providerId, model } = parseModelRef(defaultModel)
    if (providerId !== from) return defaultModel
    const wasDropped = saved(from)?.models.includes(model) && !to?.models.includes(model)
    return to && !wasDropped ? `${to.id}/${model}` : (own[0] ?? others[0])
  }

  function moveChats(from: string, to: string) {
    for (const { id, model: ref = '' } of ports.hub.state.chats) {
      const { providerId, model } = parseModelRef(ref)
      if (providerId === from) ports.chats.update({ id, model: `${to}/${model}` })
    }
    ports.assistants.renameProvider(from, to)
  }

  return {
    async 'providers.save'({ id, draft }) {
      const before = saved(draft.savedId)
      const from = before && draft.savedId
      if (id !== from && saved(id))
        throw new ProblemError({ code: 'provider-name-taken', values: { name: id } })
      const touched = idsIn(before)
      try {
        const provider = await fromDraft(draft, before, async (secret) => {
          const reference = await secrets.store(secret)
          touched.push(...secretIds(reference))
          return reference
        })
        const isRenamed = from !== undefined && from !== id
        const rename: Change[] = isRenamed ? [{ rename: ['providers', from], to: id }] : []
        await settings.set([
          ...rename,
          ...changesBetween(before, provider, ['providers', id]),
          [['defaultModel'], defaultAfter(from, { id, models: provider.models })],
        ])
        if (isRenamed) moveChats(from, id)
      } finally {
        await removeUnusedSecrets(ports, touched)
      }
    },
    async 'providers.remove'(id) {
      const ids = idsIn(saved(id))
      await settings.set([
        [['providers', id], undefined],
        [['defaultModel'], defaultAfter(id)],
      ])
      await removeUnusedSecrets(ports, ids)
    },
    'providers.list': async (draft) => (await models.load()).list(await toTry(draft), signal),
    'providers.test': async ({ draft, model }) =>
      (await models.load()).test(await toTry(draft), model, signal),
    'providers.findLocal': async () => (await models.load()).findLocal(signal),
    async 'providers.forgotten'(id) {
      const provider = saved(id)
      const places = [...keysOf(provider).entries(), ...Object.entries(provider?.headers ?? {})]
      const known = new Set(await secrets.ids())
      return places.flatMap(([place, text]) => (secretIds(text).every((one) => known.has(one)) ? [] : place))
    },
  }
}

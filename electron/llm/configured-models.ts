import { currentModel, modelRefs, parseModelRef } from '@shared/model-choice'
import { modelProfile, type ModelProfile } from '@shared/model-profile'
import type { SettingsFile } from '../config/settings-file'
import type { ModelPorts } from './endpoint'
import type { Models } from './models'
import type { StreamModel } from './stream'

/** Only to rank models priced in different currencies. */
const YUAN_PER_DOLLAR = 7

export type ConfiguredModels = ReturnType<typeof configureModels>

/** The models of `settings.json`, by their `provider/model` references. */
export function configureModels(settings: SettingsFile, ports: ModelPorts) {
  let loading: Promise<Models> | undefined
  const load = () => (loading ??= import('./models').then(({ createModels }) => createModels(ports)))
  const rehearsed = new Set<string>()
  /** What runtimes have reported at their last answer, until quit. */
  const contextSizes = new Map<string, number | undefined>()

  function lookUp(ref: string) {
    const { providerId, model } = parseModelRef(ref)
    const { providers } = settings.current
    return {
      providerId,
      model,
      provider: Object.hasOwn(providers, providerId) ? providers[providerId] : undefined,
    }
  }

  function profileOf(ref: string): ModelProfile {
    const { provider, model } = lookUp(ref)
    return provider ? { contextSize: contextSizes.get(ref), ...modelProfile(provider, model) } : {}
  }

  return {
    load,
    profileOf,
    /** Spares the first request the wait for its code. */
    async warmUp(chatModel: string | undefined) {
      const { provider, model } = lookUp(currentModel(settings.view, chatModel) ?? '')
      if (!provider || rehearsed.has(provider.api)) return
      rehearsed.add(provider.api)
      await (await import('./rehearsal')).rehearse(provider, model, ports.fetch)
      await load()
    },
    streamFor:
      (ref: string): StreamModel =>
      async (...request) => {
        const { providerId, provider, model } = lookUp(ref)
        if (provider) {
          const reply = await (await load()).stream(providerId, provider, model)(...request)
          if (reply.usage) contextSizes.set(ref, reply.contextSize)
          return reply
        }
        const problem = settings.view.problem ?? { code: 'provider-gone', values: { provider: providerId } }
        return { finish: { kind: 'failed', problem }, calls: [] }
      },
    forSampling(chatModel: string | undefined) {
      const usual = currentModel(settings.view, chatModel)
      const refs = new Set([...modelRefs(settings.view), ...(usual && lookUp(usual).provider ? [usual] : [])])
      const candidates = [...refs].map((ref) => {
        const { price, vision, audio } = profileOf(ref)
        return {
          ref,
          vision,
          audio,
          price: price && (price.input + price.output) / (price.currency === 'CNY' ? YUAN_PER_DOLLAR : 1),
        }
      })
      return { candidates, usual }
    },
  }
}

import type { SettingsView } from './settings'

export function modelRefs(settings: SettingsView): string[] {
  return settings.providers.flatMap(({ id, models }) => models.map((model) => `${id}/${model}`))
}

/**
 * The chat's model, the default or else the first one. A named model is kept even when it is gone, so that a
 * chat fails by name and is never sent to another provider unasked.
 */
export function currentModel(settings: SettingsView, chatModel?: string): string | undefined {
  return chatModel ?? settings.defaultModel ?? modelRefs(settings)[0]
}

/** Splits `provider/model`. Model ids may hold slashes; provider ids may not. */
export function parseModelRef(ref: string): { providerId: string; model: string } {
  const [providerId = '', ...rest] = ref.split('/')
  return { providerId, model: rest.join('/') }
}

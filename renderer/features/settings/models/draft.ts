import { freeName } from '@shared/free-name'
import type { LocalServer } from '@shared/ipc/providers'
import { presets, type Preset } from '@shared/presets'
import type { ProviderDraft } from '@shared/provider'
import { parseAddress } from '@shared/request-url'
import type { ProviderView } from '@shared/settings'

export interface DraftProps {
  draft: ProviderDraft
  change(patch: Partial<ProviderDraft>): void
}

export const presetById = (id?: string) => presets.find((preset) => preset.id === id)

export function newDraft(preset?: Preset): ProviderDraft {
  const { id, api = 'openai-chat', baseUrl = '' } = preset ?? {}
  return { preset: id, api, baseUrl, keys: [''], headers: [], models: [] }
}

export const localDraft = (server: LocalServer): ProviderDraft => ({ ...newDraft(), ...server })

export function savedDraft({ id, keys, ...provider }: ProviderView): ProviderDraft {
  return { ...provider, savedId: id, keys: keys.length ? keys : [''] }
}

/** A preset such as Azure's has a part in capitals that each account fills in. */
export const isTemplate = (baseUrl: string) => baseUrl.includes('//RESOURCE.')

/** An address with a variable can only be judged once that is filled in. */
export const hasAddress = ({ baseUrl }: ProviderDraft) =>
  baseUrl.includes('${') || (!isTemplate(baseUrl) && Boolean(parseAddress(baseUrl)))

/** The preset's id or the address's host, numbered if it is taken. */
export function suggestName(draft: ProviderDraft, providers: ProviderView[]): string {
  const host = parseAddress(draft.baseUrl)?.hostname.replace(/^(api|www)\./, '') ?? 'custom'
  const stem = draft.preset ?? (/^(127\.|localhost$|\[::1\])/.test(host) ? 'local' : host)
  return freeName(stem, (name) => providers.some(({ id }) => id === name))
}

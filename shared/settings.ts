import { z } from 'zod'
import type { Problem } from './problem'
import { providerSchema, type ProviderDraft } from './provider'
import type { Language } from './text/phrase'

export const preferencesSchema = z.object({
  language: z.string().optional(),
  theme: z.enum(['system', 'light', 'dark']).optional(),
  defaultModel: z.string().optional(),
  maxSteps: z.number().int().min(1).max(1000).optional(),
  proxy: z
    .discriminatedUnion('mode', [
      z.object({ mode: z.literal('system') }),
      z.object({ mode: z.literal('none') }),
      z.object({ mode: z.literal('custom'), url: z.url({ protocol: /^(https?|socks[45]?)$/ }) }),
    ])
    .optional(),
  npmMirror: z.url({ protocol: /^https?$/ }).optional(),
  pypiMirror: z.url({ protocol: /^https?$/ }).optional(),
})

export const providerIdSchema = z.string().regex(/^[^/]+$/, 'A provider name cannot hold "/"')

export const settingsSchema = preferencesSchema.extend({
  providers: z.record(providerIdSchema, providerSchema).default({}),
})

export type Preferences = z.infer<typeof preferencesSchema>
export type Settings = z.infer<typeof settingsSchema>
export type ProxySetting = NonNullable<Preferences['proxy']>

export type ProviderView = Omit<ProviderDraft, 'savedId'> & { id: string }

/** Settings as the window sees them: no key leaves the main process. */
export interface SettingsView extends Preferences {
  /** `language`, or else the system's, as one that Parley speaks. */
  shownLanguage: Language
  providers: ProviderView[]
  problem?: Problem
}

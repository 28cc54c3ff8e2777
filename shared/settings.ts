import { z } from 'zod'
import { LOG_LEVELS } from './catalog'
import type { Problem } from './problem'
import { providerSchema, type ProviderDraft } from './provider'
import type { Language } from './text/phrase'

export const preferencesSchema = z.object({
  language: z.string().optional(),
  theme: z.enum(['system', 'light', 'dark']).optional(),
  tray: z.boolean().optional(),
  checkUpdates: z.boolean().optional(),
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

/** The person's own choices for one server. They are kept out of `mcp.json`, which is often pasted. */
export const serverOptionsSchema = z.object({
  /** Absolute paths of folders. */
  roots: z.array(z.string().min(1)).max(100).optional(),
  logLevel: z.enum(LOG_LEVELS).optional(),
  startOnUse: z.boolean().optional(),
  idleMinutes: z.number().positive().max(1440).optional(),
  /** The address that was shown when the person let the provider call this server. It holds for no other. */
  runByProvider: z.string().optional(),
})

/** `launch` is the fingerprint of the setup that the choices were made for. They apply to no other. */
const savedOptionsSchema = serverOptionsSchema.extend({ launch: z.string().optional() })

export const settingsSchema = preferencesSchema.extend({
  servers: z.record(z.string(), savedOptionsSchema).optional(),
  providers: z.record(providerIdSchema, providerSchema).default({}),
})

export type Preferences = z.infer<typeof preferencesSchema>
export type ServerOptions = z.infer<typeof serverOptionsSchema>
export type Settings = z.infer<typeof settingsSchema>
export type ProxySetting = NonNullable<Preferences['proxy']>

export type ProviderView = Omit<ProviderDraft, 'savedId'> & { id: string }

/** Settings as the window sees them: no key leaves the main process. */
export interface SettingsView extends Preferences {
  /** `language`, or else the system's, as one that Parley speaks. */
  shownLanguage: Language
  providers: ProviderView[]
  servers?: Settings['servers']
  problem?: Problem
}

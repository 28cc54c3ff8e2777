import { parse, type ParseError } from 'jsonc-parser'
import { z } from 'zod'
import { ProblemError, toProblem, type Problem } from '@shared/problem'
import { settingsSchema, type Settings, type SettingsView } from '@shared/settings'
import { languageFor } from '@shared/text/phrase'
import { toProviderView } from './provider-secrets'
import { applyChange, type Change } from './settings-edits'
import { hidePasswords } from './settings-secrets'
import { openWatchedFile, type FileContent } from './watched-file'

export interface SettingsFile {
  /** The last good settings, while the file has a problem. */
  readonly current: Settings
  readonly view: SettingsView
  /** Makes all the changes in place, or none. Comments and unknown keys stay. */
  set(changes: Change[]): Promise<void>
  close(): void
}

/** A file without a `version` is of version 1. */
const SETTINGS_VERSION = 1

const newerSchema = z.object({ version: z.number().gt(SETTINGS_VERSION) })

function readSettings(text: string, path: string): Settings {
  const errors: ParseError[] = []
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split('\n').length
    throw new ProblemError({ code: 'settings-syntax', values: { path, line } })
  }
  if (newerSchema.safeParse(value).success)
    throw new ProblemError({ code: 'settings-newer', values: { path } })
  const parsed = settingsSchema.safeParse(value ?? {})
  if (parsed.success) return parsed.data
  throw new ProblemError({
    code: 'settings-invalid',
    values: { path },
    detail: z.prettifyError(parsed.error),
  })
}

function toView(
  { providers, ...preferences }: Settings,
  systemLanguage: string,
  problem?: Problem,
): SettingsView {
  return {
    ...hidePasswords(preferences),
    problem,
    shownLanguage: languageFor(preferences.language ?? systemLanguage),
    providers: Object.entries(providers).map(([id, provider]) => toProviderView(id, provider)),
  }
}

export function openSettingsFile(
  path: string,
  systemLanguage: string,
  onChange: (view: SettingsView) => void,
): SettingsFile {
  let current: Settings = { providers: {} }

  function load({ text, problem }: FileContent): SettingsView {
    try {
      if (problem) throw new ProblemError(problem)
      current = readSettings(text, path)
      return toView(current, systemLanguage)
    } catch (error) {
      return toView(current, systemLanguage, toProblem(error))
    }
  }

  const file = openWatchedFile(path, (content) => onChange((view = load(content))))
  let view = load(file.content)

  return {
    get current() {
      return current
    },
    get view() {
      return view
    },
    set: (changes) =>
      file.update((before) => {
        readSettings(before, path)
        const after = changes.reduce(applyChange, before)
        readSettings(after, path)
        return after
      }),
    close: () => file.close(),
  }
}

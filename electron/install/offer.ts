import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import type { McpConfig } from '@shared/config'
import { freeName } from '@shared/free-name'
import {
  isStoredSecret,
  type Answers,
  type InstallField,
  type InstallPreview,
  type Offer,
} from '@shared/install'
import { ProblemError, type Problem } from '@shared/problem'
import type { ServerEntry } from '@shared/server-entry'
import { hasEditedCommand, keepHandEdits } from './hand-edits'
import type { Folders } from './ports'
import { answersTo, cleanAnswers, entryProblem, findFaults, mapSecrets, type Recipe } from './recipe'
import { bundleOf, type InstallRecord } from './records'
import { recipeFor, type Obtained } from './releases'

const MOST_FIELDS = 200

/** The installed server that an offer would change, as it was when the offer was made. */
export interface Target {
  name: string
  entry: ServerEntry
  record: InstallRecord
}

export interface OpenOffer extends Obtained {
  shown: Offer
  recipe: Recipe
  target?: Target
}

function suggestName(wanted: string, { entries, invalid }: McpConfig): string {
  const base =
    wanted
      .split('/')
      .at(-1)
      ?.replace(/[^\p{L}\p{N}_.-]+/gu, '-')
      .slice(0, 60) || 'server'
  return freeName(base, (name) => name in entries || name in invalid)
}

function firstAnswers(fields: InstallField[], folders: Folders, record?: InstallRecord): Answers {
  const before = record && recipeFor(record.current, folders).fields
  return Object.fromEntries(
    fields.map(({ key, defaults, secret }) => {
      const kept = record && Object.hasOwn(record.answers, key) ? answersTo(record.answers, key) : undefined
      // A default can name the old version's folder, and a stored secret fits only a field that is still secret.
      const wasDefault = isDeepStrictEqual(kept, before?.find((field) => field.key === key)?.defaults)
      const isStale =
        wasDefault && kept?.some((value) => value.includes(bundleOf(record?.current)?.folder ?? '\0'))
      return [key, !kept || isStale || (!secret && kept.some(isStoredSecret)) ? defaults : kept]
    }),
  )
}

function warningsAbout({ record, entry }: Target, next: ServerEntry): Problem[] {
  if (hasEditedCommand(record.built, entry)) return [{ code: 'install-edits-replaced' }]
  const [before, host] = [entry, next].map((one) => ('url' in one ? URL.parse(one.url)?.origin : undefined))
  return host && host !== before ? [{ code: 'install-address-changed', values: { host } }] : []
}

export function makeOffer(
  obtained: Obtained,
  folders: Folders,
  config: McpConfig,
  target?: Target,
): OpenOffer {
  const { release } = obtained
  const recipe = recipeFor(release, folders)
  const manifest = bundleOf(release)?.manifest
  const isSameRelease = release === target?.record.current
  if (recipe.fields.length > MOST_FIELDS)
    throw new ProblemError({ code: 'install-too-many-fields', values: { most: MOST_FIELDS } })
  const answers = firstAnswers(recipe.fields, folders, target?.record)
  const shown: Offer = {
    ...release.about,
    id: randomUUID(),
    action: target ? (isSameRelease ? 'configure' : 'update') : 'install',
    name: target?.name ?? suggestName(release.registry?.name ?? manifest?.name ?? '', config),
    replaces: isSameRelease ? undefined : target?.record.current.about.version,
    tools: manifest?.tools?.map(({ name }) => name) ?? [],
    warnings: [...recipe.warnings, ...(target ? warningsAbout(target, recipe.build(answers)) : [])],
    fields: recipe.fields,
    answers,
  }
  return { ...obtained, shown, recipe, target }
}

/** The one way from answers to an entry, for the preview and for the installation alike. */
export function entryFor({ recipe, target }: OpenOffer, answers: Answers) {
  const built = recipe.build(answers)
  return { built, entry: target ? keepHandEdits(target.record.built, target.entry, built) : built }
}

export async function previewOffer(offer: OpenOffer, given: Answers): Promise<InstallPreview> {
  const { fields } = offer.recipe
  const answers = cleanAnswers(fields, given)
  const faults = findFaults(fields, answers)
  const marked = await mapSecrets(fields, answers, (value) =>
    isStoredSecret(value) ? value : '${secret:new}',
  )
  const bare = offer.recipe.build(await mapSecrets(fields, answers, () => 'secret'))
  // An address with a gap in it is no fault of its own.
  const problem = Object.keys(faults).length ? undefined : entryProblem(bare)
  return { entry: entryFor(offer, marked).entry, faults, problem }
}

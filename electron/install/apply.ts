import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { isStoredSecret, type Answers } from '@shared/install'
import { ProblemError } from '@shared/problem'
import { needsSignIn } from '@shared/sign-in-invitations'
import { secretIds } from '../config/secrets'
import { removeUnusedSecrets } from '../config/unused-secrets'
import { launchFingerprint } from '../mcp/launch-settings'
import { optionsFor } from '../mcp/options'
import { unwritable } from '../plumbing/unwritable'
import { entryFor, type OpenOffer, type Target } from './offer'
import type { Folders, InstallPorts } from './ports'
import { cleanAnswers, forAddress, mapSecrets } from './recipe'
import { bundleOf, bundlesFolder, readRecords, writeRecords, type InstallRecord } from './records'
import { markOf, recipeFor } from './releases'

function replaceRecord(home: string, old: InstallRecord | undefined, next: InstallRecord | undefined) {
  const isOld = ({ name, mark }: InstallRecord) => isDeepStrictEqual([name, mark], [old?.name, old?.mark])
  return writeRecords(home, [
    ...readRecords(home).filter((record) => !isOld(record)),
    ...(next ? [next] : []),
  ])
}

function recordFor(offer: OpenOffer, name: string, answers: Answers, folders: Folders): InstallRecord {
  const { release, target, shown } = offer
  const { built } = entryFor(offer, answers)
  const previous = shown.action === 'update' ? target?.record.current : target?.record.previous
  // What only the previous version asks for is kept for going back.
  const askedBefore = new Set(previous && recipeFor(previous, folders).fields.map(({ key }) => key))
  const kept = Object.entries(target?.record.answers ?? {}).filter(([key]) => askedBefore.has(key))
  const allAnswers = { ...Object.fromEntries(kept), ...answers }
  return { name, mark: markOf(release, built), built, answers: allAnswers, current: release, previous }
}

async function unpack(
  { archive, release }: OpenOffer,
  { built }: InstallRecord,
  home: string,
  signal: AbortSignal,
) {
  const folder = join(bundlesFolder(home), bundleOf(release)?.folder ?? '')
  await archive?.unpack(folder, 'command' in built ? built.command : '', signal).catch((error: unknown) => {
    throw error instanceof ProblemError ? error : unwritable(folder, error)
  })
}

/** Waits for the new version to start, and puts the old entry back if it does not. */
async function proveUpdate({ servers, mcpFile }: InstallPorts, { target }: OpenOffer, signal: AbortSignal) {
  const server = target && servers.get(target.name)
  if (!server) return
  await server.wake(signal)
  const { state } = server.view
  const diagnosis = 'diagnosis' in state ? state.diagnosis : undefined
  if (!signal.aborted && (!diagnosis || needsSignIn(state))) return
  const { name, entry, record } = target
  await mcpFile.save({ name, entry, previous: { name, entry: mcpFile.config.entries[name] } })
  const detail = diagnosis?.stderr?.slice(-1000) || (diagnosis && new ProblemError(diagnosis.problem).message)
  throw new ProblemError({
    code: 'install-update-failed',
    values: { version: record.current.about.version },
    detail,
  })
}

/** Options hold only for the setup that they were chosen for, and this is still that server. */
async function carryOptions({ settings, mcpFile }: InstallPorts, { name, entry: before }: Target) {
  const entry = mcpFile.config.entries[name]
  if (entry && optionsFor(settings.current, name, before))
    await settings.set([[['servers', name, 'launch'], launchFingerprint(entry)]])
}

/** Stores the secrets, the files, the record and last the entry, which starts the server. A failure undoes them. */
export async function applyOffer(
  ports: InstallPorts,
  offer: OpenOffer,
  given: Answers,
  name: string,
  signal: AbortSignal,
) {
  const { home, secrets, mcpFile } = ports
  const { target, recipe } = offer
  const before = JSON.stringify(target ?? null)
  const involved = secretIds(before)
  const release = secrets.hold(before)
  try {
    const answers = await mapSecrets(
      recipe.fields,
      cleanAnswers(recipe.fields, given),
      async (value, field) => {
        if (isStoredSecret(value)) return value
        const reference = await secrets.store(field.inAddress ? forAddress(value) : value)
        involved.push(...secretIds(reference))
        return reference
      },
    )
    const record = recordFor(offer, name, answers, ports)
    await unpack(offer, record, home, signal)
    await replaceRecord(home, target?.record, record)
    try {
      await mcpFile.save({ name, entry: entryFor(offer, answers).entry, previous: target })
      if (offer.shown.action === 'update') await proveUpdate(ports, offer, signal)
    } catch (error) {
      await replaceRecord(home, record, target?.record)
      throw error
    }
    if (target) await carryOptions(ports, target).catch(ports.log)
  } finally {
    release()
    await removeUnusedSecrets(ports, involved)
  }
}

import isGreater from 'semver/functions/gt'
import valid from 'semver/functions/valid'
import type { Answers, Installed, Offer } from '@shared/install'
import type { OfferSource } from '@shared/ipc/install'
import { ProblemError } from '@shared/problem'
import { secretIds } from '../config/secrets'
import { removeUnusedSecrets } from '../config/unused-secrets'
import { takeTurns } from '../plumbing/take-turns'
import { applyOffer } from './apply'
import { makeOffer, previewOffer, type OpenOffer, type Target } from './offer'
import { takeOpenedBundle } from './opened'
import type { InstallPorts } from './ports'
import { bundleOf, matchRecords, readRecords } from './records'
import { openRegistry, toListing } from './registry'
import { fromBundle, fromListing, recipeFor, type Obtained } from './releases'
import { sweep } from './sweep'

export function createInstaller(ports: InstallPorts) {
  const { home, mcpFile } = ports
  const inTurn = takeTurns()
  let offer: OpenOffer | undefined
  let lifetime = new AbortController()
  const untilClosed = () => AbortSignal.any([lifetime.signal, ports.closing])
  const registryAt = (address: string, signal = ports.closing) => openRegistry(address, ports.fetch, signal)

  function targets(): Target[] {
    const { entries } = mcpFile.config
    return [...matchRecords(readRecords(home), entries)].flatMap(([name, record]) => {
      const entry = entries[name]
      return entry ? { name, entry, record } : []
    })
  }

  function targetNamed(name: string): Target {
    const target = targets().find((other) => other.name === name)
    if (!target) throw new ProblemError({ code: 'entry-not-found', values: { name } })
    return target
  }

  async function obtain(source: OfferSource, signal: AbortSignal): Promise<[Obtained, Target?]> {
    if (source.from === 'file' || source.from === 'opened') {
      const obtained = await fromBundle('bytes' in source ? source.bytes : await takeOpenedBundle(ports.hub))
      const { name, author } = bundleOf(obtained.release)?.manifest ?? {}
      const target = targets().find(({ record }) => {
        const installed = bundleOf(record.current)?.manifest
        return installed && installed.name === name && installed.author?.name === author?.name
      })
      return [obtained, target]
    }
    if (source.from === 'registry') {
      const { address, name, version, way } = source
      const registry = registryAt(address, signal)
      return [await fromListing(registry, address, await registry.find(name, version), way)]
    }
    const target = targetNamed(source.name)
    const { current, previous = current } = target.record
    if (source.from !== 'latest' || !current.registry)
      return [{ release: source.from === 'previous' ? previous : current }, target]
    const { address, name, kind } = current.registry
    const registry = registryAt(address, signal)
    const latest = await registry.find(name, 'latest')
    const ways = toListing(latest).ways.map((way) =>
      way.kind === kind && !way.problem ? way.identifier : undefined,
    )
    const used =
      'url' in current.source
        ? current.source.url
        : 'identifier' in current.source && current.source.identifier
    const way = used && ways.includes(used) ? ways.indexOf(used) : ways.findIndex(Boolean)
    return [await fromListing(registry, address, latest, way), target]
  }

  function close() {
    lifetime.abort()
    lifetime = new AbortController()
    offer = undefined
  }

  function offerWith(id: string): OpenOffer {
    if (offer?.shown.id !== id) throw new ProblemError({ code: 'install-expired' })
    return offer
  }

  return {
    close,
    async open(source: OfferSource): Promise<Offer> {
      close()
      const signal = untilClosed()
      const [obtained, target] = await obtain(source, signal)
      if (signal.aborted) throw new ProblemError({ code: 'install-expired' })
      offer = makeOffer(obtained, ports, mcpFile.config, target)
      return offer.shown
    },
    preview: (id: string, answers: Answers) => previewOffer(offerWith(id), answers),
    confirm: (id: string, answers: Answers, name: string) =>
      inTurn(async () => {
        const [confirmed, signal] = [offerWith(id), untilClosed()]
        const { faults, problem = Object.values(faults)[0] } = await previewOffer(confirmed, answers)
        if (problem) throw new ProblemError(problem)
        const entryName = confirmed.target?.name ?? name.trim()
        if (!confirmed.target && entryName in mcpFile.config.entries)
          throw new ProblemError({ code: 'entry-name-taken', values: { name: entryName } })
        try {
          await applyOffer(ports, confirmed, answers, entryName, signal)
          if (offer === confirmed) close()
        } finally {
          await sweep(ports).catch(ports.log)
        }
      }),
    list: () =>
      targets().map(({ name, record: { current, previous } }): Installed => ({
        ...current.about,
        name,
        isBundle: bundleOf(current) !== undefined,
        registry: current.registry?.address,
        previousVersion: previous?.about.version,
        hasFields: recipeFor(current, ports).fields.length > 0,
      })),
    uninstall: (name: string) =>
      inTurn(async () => {
        const { entry } = targetNamed(name)
        const server = ports.servers.get(name)
        await mcpFile.remove(name)
        await server?.close()
        await sweep(ports)
        await removeUnusedSecrets(ports, secretIds(JSON.stringify(entry)))
      }),
    tidy: () => inTurn(() => sweep(ports).catch(ports.log)),
    search: (address: string, query: string, cursor?: string) =>
      registryAt(address).search(query.trim(), cursor),
    async findNewer(name: string) {
      const { registry, about } = targetNamed(name).record.current
      if (!registry) return undefined
      const { version } = (await registryAt(registry.address).find(registry.name, 'latest')).server
      // A version may be any text, and then the registry's word for which is the latest is all there is.
      const isNewer =
        valid(version) && valid(about.version) ? isGreater(version, about.version) : version !== about.version
      return isNewer ? version : undefined
    },
  }
}

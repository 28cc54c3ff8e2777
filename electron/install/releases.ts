import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { ProblemError, type Problem } from '@shared/problem'
import type { ServerEntry } from '@shared/server-entry'
import type { BundleArchive } from './bundle-archive'
import { bundleRecipe } from './bundle-recipe'
import { describeWay, listingRecipe, pinnedName } from './listing-recipe'
import { readManifest } from './manifest'
import type { Folders } from './ports'
import type { Recipe } from './recipe'
import { bundlesFolder, type Release } from './records'
import { toListing, waysOf, type openRegistry } from './registry'
import type { ServerResponse } from './server-json'

/** `archive` is there for a bundle that has yet to be unpacked. */
export interface Obtained {
  release: Release
  archive?: BundleArchive
}

export async function fromBundle(bytes: Uint8Array): Promise<Obtained> {
  const archive = await (await import('./bundle-archive')).openBundle(bytes)
  const manifest = readManifest(archive.manifest)
  const { name, display_name: title, version, description, author } = manifest
  // Each version has a folder of its own, so that an update never touches files that are in use.
  const folder = `${name.replace(/\W+/g, '_').slice(0, 24)}-${randomUUID().slice(0, 8)}`
  const about = { title: title || name, version, description, author: author?.name }
  return { archive, release: { about, source: { manifest, folder, isSigned: archive.isSigned } } }
}

export async function fromListing(
  registry: ReturnType<typeof openRegistry>,
  address: string,
  response: ServerResponse,
  index: number,
): Promise<Obtained> {
  const way = waysOf(response)[index]
  if (!way) throw new ProblemError({ code: 'registry-way-gone' })
  const { name, title, version, description, author } = toListing(response)
  const { kind } = describeWay(way)
  const bundle =
    kind === 'mcpb' && 'identifier' in way ? await fromBundle(await registry.download(way)) : undefined
  const about = { title, version, description, author }
  return {
    archive: bundle?.archive,
    release: { about, registry: { address, name, kind }, source: bundle?.release.source ?? way },
  }
}

export function recipeFor({ source, registry }: Release, { home, userFolder }: Folders): Recipe {
  if (!('manifest' in source)) return listingRecipe(source)
  const recipe = bundleRecipe(source.manifest, {
    platform: process.platform,
    userFolder,
    folder: join(bundlesFolder(home), source.folder),
    nodeVersion: process.versions.node,
  })
  const trust: Problem = { code: source.isSigned ? 'bundle-unverified' : 'bundle-unsigned' }
  const checked: Problem[] = registry ? [{ code: 'registry-hash-matches' }] : []
  return { ...recipe, warnings: [trust, ...checked, ...recipe.warnings] }
}

export function markOf({ source }: Release, entry: ServerEntry): string {
  if ('manifest' in source) return source.folder
  if ('identifier' in source) return pinnedName(source)
  return 'url' in entry ? entry.url : source.url
}

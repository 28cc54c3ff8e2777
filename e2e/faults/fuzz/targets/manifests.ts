import { fromBundle, fromListing } from '../../../../electron/install/releases'
import { makeOffer, previewOffer } from '../../../../electron/install/offer'
import { openRegistry } from '../../../../electron/install/registry'
import { NOTES } from '../../../fixtures/bundles'
import { zip } from '../../../fixtures/documents'
import { valueOrProblem } from '../checks'
import { mutateBytes, mutateJson } from '../mutations'

const MANIFEST = { ...NOTES, compatibility: { platforms: [process.platform], runtimes: { node: '>=18' } } }
const variables = { key: { isSecret: true, default: 'a', choices: ['a'] } }
const packageOf = (registryType) => ({
  ...{ registryType, identifier: 'notes', version: '1.0.0', registryBaseUrl: 'https://example.com' },
  packageArguments: [{ type: 'named', name: '--key', value: '{key}', variables }],
  environmentVariables: [{ name: 'KEY', isRequired: true, default: 'a' }],
})
const remote = {
  type: 'sse',
  url: 'https://example.com/{key}',
  variables,
  headers: [{ name: 'A', value: 'b' }],
}
const WAYS = [
  { remotes: [remote] },
  ...['npm', 'pypi', 'oci'].map((type) => ({ packages: [packageOf(type)] })),
]
const WORDS = ['${…}', '{key}', '${user_config.folders}', '${__dirname}', '../', '>=1 ', '||', '1.']
const ADDRESS = 'https://example.com'

async function offer(obtained) {
  const made = makeOffer(obtained, { home: 'home', userFolder: (name) => name }, { entries: {}, invalid: {} })
  return [made.shown, await previewOffer(made, made.shown.answers)]
}

export function manifestCase(dice) {
  if (dice.oneIn(2)) {
    const bytes = dice.oneIn(4)
      ? mutateBytes(dice, zip({ 'manifest.json': JSON.stringify(MANIFEST), 'server.js': '' }))
      : zip({ 'manifest.json': mutateJson(dice, MANIFEST, WORDS) })
    return () => valueOrProblem(async () => offer(await fromBundle(bytes)))
  }
  const body = mutateJson(dice, { server: { name: 'a/notes', version: '1', ...dice.pick(WAYS) } }, WORDS)
  const registry = openRegistry(ADDRESS, async () => new Response(body), new AbortController().signal)
  return () =>
    valueOrProblem(async () => offer(await fromListing(registry, ADDRESS, await registry.find('a', '1'), 0)))
}

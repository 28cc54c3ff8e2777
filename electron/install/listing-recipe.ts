import type { ListedWay } from '@shared/install'
import { isWebAddress } from '@shared/links'
import { ProblemError, toProblem } from '@shared/problem'
import { argumentSlots, pairSlots, slotFor } from './listing-inputs'
import type { Recipe } from './recipe'
import type { Argument, Package, Remote, Way } from './server-json'

interface Runner {
  command: string
  leading: string[]
  /** The one word that names the package. Its first character can start no flag, and its version is exact. */
  pinned: RegExp
  pin(listed: Package): string
  /** The flag for a source other than the usual one. The usual one gets none, so that the person's mirror applies. */
  source?(address: URL): string[]
  /** A container sees only the variables that are named to it. */
  passEnvironment?: string
}

const atVersion = ({ identifier, version }: Package) => (version ? `${identifier}@${version}` : identifier)

const RUNNERS = new Map<string, Runner>(
  Object.entries({
    npm: {
      command: 'npx',
      leading: ['-y'],
      pinned: /^(@\w[\w.-]*\/)?\w[\w.-]*@v?\d+\.\d+\.\d+([-+][\w.+-]+)?$/,
      pin: atVersion,
      source: ({ hostname, href }) =>
        /(^|\.)npmjs\.(org|com)$/.test(hostname) ? [] : [`--registry=${href}`],
    },
    pypi: {
      command: 'uvx',
      leading: [],
      pinned: /^\w[\w.-]*(\[[\w,-]+\])?@v?\d(?!.*\.x\b)[\w.!+-]*$/,
      pin: atVersion,
      source: ({ hostname, href }) =>
        hostname === 'pypi.org' ? [] : [`--default-index=${href.replace(/(\/simple)?\/?$/, '/simple')}`],
    },
    oci: {
      command: 'docker',
      leading: ['run', '-i', '--rm'],
      pinned: /^[a-z\d][\w.:/-]*(@sha256:[a-f\d]{64}|:(?!latest$)\w[\w.-]*)$/i,
      pin({ identifier, version = '', registryBaseUrl = '' }) {
        const host = URL.parse(registryBaseUrl)?.host
        const image = host && !/^[^/]*[.:][^/]*\//.test(identifier) ? `${host}/${identifier}` : identifier
        const untagged = image.replace(/:latest$/, '')
        return /[:@][^/]*$/.test(untagged) ? untagged : `${untagged}:${version}`
      },
      passEnvironment: '-e',
    },
  } satisfies Record<string, Runner>),
)

const TRANSPORTS = new Map<string, 'http' | 'sse'>([
  ['streamable-http', 'http'],
  ['sse', 'sse'],
])

const unsupported = (kind: string) => new ProblemError({ code: 'registry-unsupported', values: { kind } })

function packageRecipe(listed: Package): Recipe {
  const runner = RUNNERS.get(listed.registryType)
  if (!runner) throw unsupported(listed.registryType)
  const transport = listed.transport?.type ?? 'stdio'
  if (transport !== 'stdio') throw unsupported(`${listed.registryType} + ${transport}`)
  const { command, leading, passEnvironment } = runner
  const target = runner.pin(listed)
  if (!runner.pinned.test(target))
    throw new ProblemError({ code: 'registry-not-pinned', values: { name: target } })

  const base = listed.registryBaseUrl ?? ''
  const source = (isWebAddress(base) && runner.source?.(new URL(base))) || []
  const isNew = ({ name, value }: Argument) => !leading.includes(name || value || '')
  // Arguments meant for another runner would mean something else to this one.
  const isForRunner = (listed.runtimeHint || command) === command
  const before = argumentSlots('runtime', isForRunner ? listed.runtimeArguments?.filter(isNew) : [])
  const after = argumentSlots('package', listed.packageArguments)
  const variables = pairSlots('env', listed.environmentVariables)
  return {
    fields: [variables, ...before, ...after].flatMap(({ fields }) => fields),
    warnings: [
      { code: 'registry-unreviewed', values: { command } },
      ...(listed.fileSha256 ? [{ code: 'registry-hash-unchecked' as const, values: { command } }] : []),
    ],
    build(answers) {
      const env = variables.record(answers)
      const args = [
        ...leading,
        ...source,
        ...before.flatMap((slot) => slot.texts(answers)),
        ...Object.keys(env).flatMap((name) => (passEnvironment ? [passEnvironment, name] : [])),
        target,
        ...after.flatMap((slot) => slot.texts(answers)),
      ]
      return { transport: 'stdio', command, args, env, enabled: true }
    },
  }
}

function remoteRecipe({ type, url, variables, headers: listedHeaders }: Remote): Recipe {
  const transport = TRANSPORTS.get(type)
  if (!transport) throw unsupported(type)
  const address = slotFor('url', 'URL', { value: url, variables }, { inAddress: true })
  const headers = pairSlots('header', listedHeaders)
  return {
    fields: [...address.fields, ...headers.fields],
    warnings: [{ code: 'registry-remote' }],
    build: (answers) => ({
      transport,
      url: address.texts(answers)[0] ?? '',
      headers: headers.record(answers),
      enabled: true,
    }),
  }
}

export const listingRecipe = (way: Way): Recipe => ('url' in way ? remoteRecipe(way) : packageRecipe(way))

/** The package with its version, as it stands in the command. */
export const pinnedName = (listed: Package) =>
  RUNNERS.get(listed.registryType)?.pin(listed) ?? listed.identifier

export function describeWay(way: Way): ListedWay {
  const described =
    'url' in way
      ? { kind: 'remote', identifier: way.url }
      : { kind: way.registryType, identifier: way.identifier }
  try {
    // A bundle's recipe is inside it.
    if (described.kind !== 'mcpb') listingRecipe(way)
    return described
  } catch (error) {
    return { ...described, problem: toProblem(error) }
  }
}

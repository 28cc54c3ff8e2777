import satisfies from 'semver/functions/satisfies'
import { OWN_NODE, type Answers, type InstallField } from '@shared/install'
import { ProblemError, type Problem } from '@shared/problem'
import { pathsOf } from '../mcp/launch/search-path'
import type { Manifest } from './manifest'
import type { UserFolder } from './ports'
import { answersTo, substitute, type Recipe } from './recipe'

export interface BundlePlace {
  platform: NodeJS.Platform
  userFolder(name: UserFolder): string
  /** Where the bundle is, or will be, unpacked. */
  folder: string
  nodeVersion: string
}

const VARIABLE = /\$\{([^{}]+)\}/g
const ONE_SETTING = /^\$\{user_config\.([^{}]+)\}$/
const SYSTEM_NAMES: Record<string, string> = { darwin: 'macOS', win32: 'Windows', linux: 'Linux' }

/** What runs when the manifest does not say. */
const USUAL_LAUNCH: Record<Manifest['server']['type'], (entryPoint: string) => string[]> = {
  node: (entryPoint) => ['node', entryPoint],
  python: (entryPoint) => ['python', entryPoint],
  uv: (entryPoint) => ['uv', 'run', '--directory', '${__dirname}', entryPoint],
  binary: (entryPoint) => [`./${entryPoint}`],
}

function programFor(command: string, { server }: Manifest, { platform, folder }: BundlePlace): string {
  if (/^node(\.exe)?$/i.test(command)) return OWN_NODE
  // macOS has no `python`, and on Windows `python3` is usually only a link to the Store.
  if (/^python3?$/.test(command)) return platform === 'win32' ? 'python' : 'python3'
  const isPath = /[\\/]/.test(command) || (server.type === 'binary' && command === server.entry_point)
  return isPath ? pathsOf(platform).resolve(folder, command) : command
}

/** An override replaces the environment, as in the format's own library, but drops no answer that was asked for. */
function environmentFor(base: Record<string, string> = {}, override?: Record<string, string>) {
  if (!override) return base
  const answers = Object.entries(base).filter(([, text]) => text.includes('${user_config.'))
  return { ...Object.fromEntries(answers), ...override }
}

function checkCompatibility(
  { compatibility = {} }: Manifest,
  { platform, nodeVersion }: BundlePlace,
): Problem[] {
  const { platforms = [], runtimes: { node, python } = {} } = compatibility
  if (platforms.length && !platforms.includes(platform)) {
    const systems = platforms.map((name) => SYSTEM_NAMES[name] ?? name).join(', ')
    throw new ProblemError({ code: 'bundle-other-system', values: { systems } })
  }
  const warnings: Problem[] = []
  if (node && !satisfies(nodeVersion, node.replaceAll(',', ' ')))
    warnings.push({ code: 'bundle-other-node', values: { wanted: node, version: nodeVersion } })
  if (python) warnings.push({ code: 'bundle-needs-python', values: { wanted: python } })
  return warnings
}

export function bundleRecipe(manifest: Manifest, place: BundlePlace): Recipe {
  const { platform, folder } = place
  const { sep } = pathsOf(platform)
  const known = new Map([
    ['__dirname', () => folder],
    ['HOME', () => place.userFolder('home')],
    ['DESKTOP', () => place.userFolder('desktop')],
    ['DOCUMENTS', () => place.userFolder('documents')],
    ['DOWNLOADS', () => place.userFolder('downloads')],
    ['pathSeparator', () => sep],
    ['/', () => sep],
  ])
  const fill = (text: string, answers: Answers = {}) =>
    substitute(text, VARIABLE, (name) => {
      if (name.startsWith('user_config.')) return answersTo(answers, name.replace('user_config.', ''))
      const find = known.get(name)
      return find && [find()]
    })

  const fields = Object.entries(manifest.user_config ?? {}).map(([key, option]): InstallField => ({
    key,
    title: option.title || key,
    description: option.description,
    kind: option.type,
    required: option.required ?? false,
    secret: option.type === 'string' && option.sensitive === true,
    multiple: option.type !== 'boolean' && option.multiple === true,
    defaults: [option.default ?? (option.type === 'boolean' ? 'false' : [])]
      .flat()
      .flatMap((text) => fill(text)),
    min: option.min,
    max: option.max,
  }))

  const { type, entry_point: entryPoint, mcp_config: config } = manifest.server
  const override = config?.platform_overrides?.[platform]
  const stated = override?.command || config?.command
  const [command = '', ...args] = stated
    ? [stated, ...(override?.args ?? config?.args ?? [])]
    : USUAL_LAUNCH[type](entryPoint)

  function fillArgument(text: string, index: number, answers: Answers): string[] {
    const key = ONE_SETTING.exec(text)?.[1]
    if (key === undefined || answersTo(answers, key).length) return fill(text, answers)
    // Left out, the value of a flag would be taken from the next argument.
    const isFlagValue = /^--?[\w-]+$/.test(args[index - 1] ?? '') && !manifest.user_config?.[key]?.multiple
    return isFlagValue ? [''] : []
  }

  return {
    fields,
    warnings: checkCompatibility(manifest, place),
    build: (answers) => ({
      transport: 'stdio',
      command: programFor(fill(command, answers)[0] ?? '', manifest, place),
      args: args.flatMap((text, index) => fillArgument(text, index, answers)),
      env: Object.fromEntries(
        Object.entries(environmentFor(config?.env, override?.env)).flatMap(([name, text]) => {
          const value = fill(text, answers).join(',')
          return value || !text ? [[name, value]] : []
        }),
      ),
      cwd: folder,
      enabled: true,
    }),
  }
}

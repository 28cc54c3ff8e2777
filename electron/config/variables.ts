import { posix, win32 } from 'node:path'
import { parseEnv } from 'node:util'
import { isSecretName, listTexts, mapTexts } from '@shared/entry-texts'
import { headerProblem } from '@shared/headers'
import { findUnfilled } from '@shared/needs'
import { ProblemError } from '@shared/problem'
import type { LocalEntry, ServerEntry } from '@shared/server-entry'
import { findPlainSecrets } from './plain-secrets'
import { readTextFile } from './text-file'

export interface VariableScope {
  env: Record<string, string | undefined>
  home: string
  platform: NodeJS.Platform
  secret(id: string): Promise<string | undefined>
}

const REFERENCE =
  /\$\{((?:[^{}]|\$\{[^{}]*\}){1,2000})\}|\{((?:env|file):[^{}]+)\}|%([A-Za-z]\w{2,}(?:\(x86\))?)%/gi
const ENVIRONMENT = /^(?:env:)?([A-Za-z_][\w()]*)(?::-(.*))?$/s
const LEADING_HOME = /^(--?[\w-]+=)?~(?=$|[\\/])/
const HOME_NAMES = new Set(['HOME', 'USERPROFILE'])
const WINDOWS_NAMES =
  /^(?:USERPROFILE|USERNAME|(?:LOCAL)?APPDATA|HOME(?:DRIVE|PATH)?|TE?MP|PATH|PROGRAM(?:FILES|DATA)|PROGRAMFILES\(X86\)|SYSTEM(?:ROOT|DRIVE)|WINDIR|PUBLIC|ONEDRIVE|COMSPEC)$/i

/** A stored secret is one whatever its name or look, so each resolved entry remembers those put into it. */
const secretsPutIn = new WeakMap<ServerEntry, string[]>()

const pathsOf = ({ platform }: VariableScope) => (platform === 'win32' ? win32 : posix)

function lookUp(name: string, { env, platform, home }: VariableScope): string | undefined {
  const key = Object.keys(env).findLast((other) =>
    platform === 'win32' ? other.toUpperCase() === name.toUpperCase() : other === name,
  )
  return (key === undefined ? undefined : env[key]) ?? (HOME_NAMES.has(name.toUpperCase()) ? home : undefined)
}

function required(name: string, scope: VariableScope): string {
  const value = lookUp(name, scope)
  if (value === undefined) throw new ProblemError({ code: 'variable-unset', values: { name } })
  return value
}

function readRequiredFile(path: string): string {
  const text = readTextFile(path)
  if (text === undefined) throw new ProblemError({ code: 'file-unreadable', values: { path } })
  return text
}

/** Undefined for braces that hold no variable, such as a shell's `${1%.*}`. */
async function evaluate(body: string, scope: VariableScope, secrets: string[]): Promise<string | undefined> {
  if (body === 'userHome') return scope.home
  if (body === 'pathSeparator' || body === '/') return pathsOf(scope).sep
  const [, kind, argument = ''] = /^(secret|file|input):(?!-)(.+)$/s.exec(body) ?? []
  if (kind === 'input' || body.startsWith('workspaceFolder')) {
    throw new ProblemError({
      code: 'placeholder-unfilled',
      values: { name: argument || body, placeholder: `\${${body}}` },
    })
  }
  if (kind) {
    const value =
      kind === 'file'
        ? readRequiredFile(await expandPath(argument, scope, secrets)).trim()
        : await scope.secret(argument)
    if (value === undefined) throw new ProblemError({ code: 'secret-missing', values: { name: argument } })
    secrets.push(value)
    return value
  }
  const [, name, fallback] = ENVIRONMENT.exec(body) ?? []
  if (!name) return undefined
  const value =
    fallback === undefined
      ? required(name, scope)
      : lookUp(name, scope) || (await expandPath(fallback, scope, secrets))
  if (isSecretName(name)) secrets.push(value)
  return value
}

/** Percent signs also enclose URL escapes and SQL patterns, so only a variable that is known counts. */
function evaluatePercent(name: string, inPath: boolean, scope: VariableScope): string | undefined {
  if (!inPath && name !== name.toUpperCase()) return undefined
  if (WINDOWS_NAMES.test(name)) return required(name.toUpperCase(), scope)
  return scope.platform === 'win32' ? lookUp(name, scope) : undefined
}

/** The first thing in a text that a launch might replace with something from this computer. */
export function findVariable(text: string): string | undefined {
  return [...text.matchAll(REFERENCE)].find(
    ({ 0: whole, 3: percent, index }) =>
      !percent || percent === percent.toUpperCase() || /[\\/]/.test(text.charAt(index + whole.length)),
  )?.[0]
}

/** One pass: what a variable holds is never expanded again. */
async function expand(text: string, scope: VariableScope, secrets: string[]): Promise<string> {
  let result = ''
  let position = 0
  for (const { 0: whole, 1: dollar, 2: braced, 3: percent, index } of text.matchAll(REFERENCE)) {
    const end = index + whole.length
    const value = percent
      ? evaluatePercent(percent, /[\\/]/.test(text.charAt(end)), scope)
      : await evaluate(dollar ?? braced ?? '', scope, secrets)
    result += text.slice(position, index) + (value ?? whole)
    position = end
  }
  return result + text.slice(position)
}

const expandPath = (text: string, scope: VariableScope, secrets: string[]) =>
  expand(text.replace(LEADING_HOME, '$1$${userHome}'), scope, secrets)

/** Throws a `ProblemError` that names an unset variable, a missing secret or an unfilled input. */
export const expandText = (text: string, scope: VariableScope): Promise<string> => expandPath(text, scope, [])

/** The entry's own variables. Each may use the file's, the others', or under its own name the outer one. */
async function resolveEnvironment(entry: LocalEntry, scope: VariableScope, secrets: string[]) {
  const own = new Map<string, string>()
  if (entry.envFile) {
    const path = await expandPath(entry.envFile, scope, secrets)
    const folder =
      entry.cwd && !pathsOf(scope).isAbsolute(path) ? await expandPath(entry.cwd, scope, secrets) : undefined
    const text = readRequiredFile(folder ? pathsOf(scope).join(folder, path) : path)
    for (const [name, value = ''] of Object.entries(parseEnv(text))) own.set(name, value)
  }
  const env = { ...scope.env, ...Object.fromEntries(own) }
  const waiting = new Map(Object.entries(entry.env ?? {}))
  async function resolve(name: string) {
    const text = waiting.get(name)
    if (text === undefined) return
    waiting.delete(name)
    for (const [, other = ''] of text.matchAll(/\{(?:env:)?(\w+)/g)) await resolve(other)
    const value = await (isSecretName(name) ? expand : expandPath)(text, { ...scope, env }, secrets)
    own.set(name, (env[name] = value))
  }
  for (const name of waiting.keys()) await resolve(name)
  return { own: Object.fromEntries(own), inner: { ...scope, env } }
}

/** The entry as it is launched: no variables, and `envFile` merged into `env`. Throws a `ProblemError`. */
export async function resolveEntry(entry: ServerEntry, scope: VariableScope): Promise<ServerEntry> {
  // Checked as written, so that no value from a variable or the keychain is taken for a placeholder.
  const unfilled = findUnfilled(entry)
  if (unfilled) {
    throw new ProblemError({
      code: 'placeholder-unfilled',
      values: { name: unfilled.name, placeholder: unfilled.placeholder },
    })
  }
  const secrets: string[] = []
  const { own, inner } =
    entry.transport === 'stdio' ? await resolveEnvironment(entry, scope, secrets) : { own: {}, inner: scope }
  const expanded = new Map<string, string>()
  for (const { field, key, text } of listTexts(entry)) {
    if (field === 'env' || field === 'envFile') continue
    expanded.set(
      `${field}.${key}`,
      await (field === 'headers' || field === 'oauth' ? expand : expandPath)(text, inner, secrets),
    )
  }
  const resolved = mapTexts(entry, (text, { field, key }) => expanded.get(`${field}.${key}`) ?? text)

  if (resolved.transport === 'stdio') {
    delete resolved.envFile
    if (Object.keys(own).length > 0) resolved.env = own
  } else {
    for (const [name, value] of Object.entries(resolved.headers ?? {})) {
      const problem = headerProblem(name, value.trim())
      if (problem) throw new ProblemError(problem)
    }
  }
  secretsPutIn.set(resolved, secrets)
  return resolved
}

/** Masking anything shorter would blank out ordinary words and numbers. */
const SHORTEST_MASKED = 4

/** The values to mask in logs, longest first. Pass the very object that `resolveEntry` returned. */
export function secretValues(resolved: ServerEntry): string[] {
  const values = [
    ...(secretsPutIn.get(resolved) ?? []),
    ...findPlainSecrets(resolved).map(({ value }) => value),
  ]
  return [...new Set(values)]
    .filter(({ length }) => length >= SHORTEST_MASKED)
    .toSorted((one, other) => other.length - one.length)
}

/** Writes `$NAME` as `${NAME}`, for text from a place where a bare `$` starts a variable. */
export const braceVariables = (entry: ServerEntry): ServerEntry =>
  mapTexts(entry, (text) => text.replace(/(?<![\w$])\$([A-Za-z_]\w*)/g, '$${$1}'))

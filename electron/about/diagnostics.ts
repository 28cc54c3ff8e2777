import { homedir, release } from 'node:os'
import { sessionOf, type ServerView } from '@shared/server'
import type { AppState } from '@shared/state'
import { lastLogLines } from './log-file'

const LOG_LINES = 100

export interface DiagnosticsPorts {
  home: string
  version: string
  hub: { state: AppState }
  masker: { text(text: string): string }
}

/** Also finds another drive's profile, a short name such as `ZHANGS~1`, and a name escaped in a `file:` address. */
const PROFILE_FOLDER = /([\\/](?:Users|home)[\\/]+)[^\\/\n]+?(?=[\\/'"\n)]|$)/gi

export function withoutUserName(text: string, homeFolder: string): string {
  const parts = homeFolder.split(/[\\/]/)
  const name = parts.at(-1)
  if (!name) return text
  const spellings = (part: string) => `(?:${RegExp.escape(part)}|${RegExp.escape(encodeURI(part))})`
  const whole = new RegExp(`${parts.map(spellings).join('[\\\\/]+')}(?![\\w.-])`, 'gi')
  const alone = new RegExp(`(?<=[\\\\/])${spellings(name)}(?![\\w.-])`, 'gi')
  return text.replace(whole, '~').replace(alone, 'USER').replace(PROFILE_FOLDER, '$1USER')
}

/** Only codes and counts: a command, an address or a server's own words could hold anything. */
function describeServer(server: ServerView): string {
  const { name, state, tools } = server
  const session = sessionOf(server)
  const diagnosis = 'diagnosis' in state ? state.diagnosis : undefined
  const facts = [
    state.kind,
    session && `${session.transport} ${session.protocolVersion}, ${tools.length} tools`,
    diagnosis?.problem.code,
    diagnosis?.exitCode !== undefined && `exit ${diagnosis.exitCode}`,
  ]
  return `${name}: ${facts.filter(Boolean).join(', ')}`
}

const section = (title: string, lines: string[]) => [`\n${title}:`, ...(lines.length ? lines : ['none'])]

/** In English whatever the language, because it is for a bug report. */
export async function diagnostics({ home, version, hub, masker }: DiagnosticsPorts): Promise<string> {
  const { settings, config, servers } = hub.state
  const { electron, chrome, node } = process.versions
  const lines = [
    `Parley ${version}`,
    `Electron ${electron}, Chromium ${chrome}, Node ${node}`,
    `System: ${process.platform} ${release()} ${process.arch}`,
    `Data folder: ${home}`,
    `Language: ${settings.shownLanguage}`,
    `Proxy: ${settings.proxy?.mode ?? 'system'}`,
    `Model APIs: ${settings.providers.map(({ api }) => api).join(', ') || 'none'}`,
    `settings.json: ${settings.problem?.code ?? 'ok'}`,
    `mcp.json: ${config.problem?.code ?? 'ok'}`,
    ...section('Servers', [
      ...servers.map(describeServer),
      ...Object.entries(config.invalid).map(([name, { code }]) => `${name}: invalid, ${code}`),
    ]),
    ...section('End of the log', await lastLogLines(home, LOG_LINES)),
  ]
  return withoutUserName(masker.text(lines.join('\n')), homedir())
}

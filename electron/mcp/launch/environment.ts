import type { Network } from '../ports'

export type Environment = Record<string, string>

// A list of what to pass, because no list of what to hold back could name every secret.
const INHERITED = [
  'PATH HOME USER LOGNAME SHELL TERM TZ LANG LANGUAGE TMPDIR TMP TEMP __CF_USER_TEXT_ENCODING',
  'DISPLAY WAYLAND_DISPLAY XAUTHORITY DBUS_SESSION_BUS_ADDRESS',
  'SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE CURL_CA_BUNDLE',
  'NVM_DIR NVM_HOME NVM_SYMLINK VOLTA_HOME FNM_DIR PNPM_HOME PYENV_ROOT ASDF_DIR ASDF_DATA_DIR',
  'JAVA_HOME DOTNET_ROOT GOPATH GOROOT GOPROXY CARGO_HOME RUSTUP_HOME DOCKER_HOST DOCKER_CONTEXT',
  'NPM_CONFIG_REGISTRY NPM_CONFIG_CACHE NPM_CONFIG_PREFIX PIP_INDEX_URL',
  'UV_DEFAULT_INDEX UV_INDEX_URL UV_CACHE_DIR UV_TOOL_DIR UV_PYTHON_INSTALL_DIR UV_PYTHON_INSTALL_MIRROR',
  'PATHEXT COMSPEC SYSTEMROOT SYSTEMDRIVE WINDIR OS PROCESSOR_ARCHITECTURE NUMBER_OF_PROCESSORS PSMODULEPATH',
  'USERNAME USERDOMAIN USERPROFILE HOMEDRIVE HOMEPATH COMPUTERNAME APPDATA LOCALAPPDATA PUBLIC',
  'PROGRAMDATA ALLUSERSPROFILE PROGRAMFILES PROGRAMFILES(X86) PROGRAMW6432 COMMONPROGRAMFILES',
].flatMap((names) => names.split(' '))
const INHERITED_FAMILY = /^(LC|XDG)_/

const PROXY = ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY']
const NPM_MIRROR = ['NPM_CONFIG_REGISTRY']
const PYPI_MIRROR = ['UV_DEFAULT_INDEX', 'UV_INDEX_URL', 'PIP_INDEX_URL']
const LOOPBACK = ['localhost', '127.0.0.1', '::1']

const DEFAULTS = { PYTHONIOENCODING: 'utf-8', PYTHONUNBUFFERED: '1' }

function filter(source: NodeJS.ProcessEnv, keep: (upperCaseName: string) => boolean): Environment {
  return Object.fromEntries(
    Object.entries(source).flatMap(([name, value]) =>
      value !== undefined && keep(name.toUpperCase()) ? [[name, value]] : [],
    ),
  )
}

const only = (source: NodeJS.ProcessEnv, names: string[]) => filter(source, (name) => names.includes(name))

/** Programs disagree on whether these names are written in capitals. */
const bothCases = (names: string[], value: string): Environment =>
  Object.fromEntries(names.flatMap((name) => [name, name.toLowerCase()].map((spelling) => [spelling, value])))

/** Later layers win. Windows ignores the case of a name, so there every name comes out in capitals. */
function mergeEnvironment(platform: NodeJS.Platform, ...layers: Environment[]): Environment {
  const entries = layers.flatMap((layer) => Object.entries(layer))
  return Object.fromEntries(
    entries.map(([name, value]) => [platform === 'win32' ? name.toUpperCase() : name, value]),
  )
}

function proxyVariables({ proxy }: Network, host: NodeJS.ProcessEnv): Environment {
  if (proxy.mode === 'system') return only(host, PROXY)
  if (proxy.mode === 'none') return {}
  // Node's own fetch uses a proxy only when told to, and knows no other kind than HTTP.
  return { ...bothCases(PROXY, proxy.url), ...(/^https?:/i.test(proxy.url) && { NODE_USE_ENV_PROXY: '1' }) }
}

function proxyExceptions({ proxy }: Network, host: NodeJS.ProcessEnv, own: Environment): string {
  // Python falls back on the system's proxy settings unless every host is excepted.
  const direct = proxy.mode === 'none' && Object.keys(only(own, PROXY)).length === 0
  const [listed = ''] = [
    ...Object.values(only(own, ['NO_PROXY'])),
    ...(direct ? ['*'] : Object.values(only(host, ['NO_PROXY']))),
  ]
  const hosts = listed.split(/[\s,]+/).filter(Boolean)
  return hosts.includes('*') ? '*' : [...new Set([...hosts, ...LOOPBACK])].join(',')
}

export function childEnvironment(
  platform: NodeJS.Platform,
  host: NodeJS.ProcessEnv,
  network: Network,
  own: Environment = {},
): Environment {
  let base: Environment = {
    ...DEFAULTS,
    ...filter(host, (name) => INHERITED.includes(name) || INHERITED_FAMILY.test(name)),
  }
  const { npmMirror, pypiMirror } = network
  const settings: [names: string[], values: Environment | undefined][] = [
    [PROXY, proxyVariables(network, host)],
    [NPM_MIRROR, npmMirror ? { npm_config_registry: npmMirror } : undefined],
    [PYPI_MIRROR, pypiMirror ? { UV_DEFAULT_INDEX: pypiMirror, PIP_INDEX_URL: pypiMirror } : undefined],
  ]
  // One spelling of a setting could outrank another, so each setting comes whole from one source.
  for (const [names, values] of settings) {
    const chosen = Object.keys(only(own, names)).length > 0 ? {} : values
    if (chosen) base = { ...filter(base, (name) => !names.includes(name)), ...chosen }
  }
  return mergeEnvironment(platform, base, own, bothCases(['NO_PROXY'], proxyExceptions(network, host, own)))
}

import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { outputToStderr, run, runStep, say, SetupError } from './run.mjs'

const packageManagers = {
  'apt-get': {
    install: 'apt-get update && sudo apt-get install -y',
    libraries: ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1'],
    display: ['xvfb'],
    fonts: ['fontconfig', 'fonts-noto-cjk'],
    keychain: ['dbus', 'gnome-keyring', 'libsecret-1-0'],
  },
  dnf: {
    install: 'dnf install -y',
    libraries: ['gtk3', 'nss', 'alsa-lib', 'mesa-libgbm'],
    display: ['xorg-x11-server-Xvfb'],
    fonts: ['fontconfig', 'google-noto-sans-cjk-fonts'],
    keychain: ['dbus-daemon', 'gnome-keyring', 'libsecret'],
  },
  pacman: {
    install: 'pacman -S --needed',
    libraries: ['gtk3', 'nss', 'alsa-lib', 'mesa'],
    display: ['xorg-server-xvfb'],
    fonts: ['fontconfig', 'noto-fonts-cjk'],
    keychain: ['dbus', 'gnome-keyring', 'libsecret'],
  },
}

const outputOf = (command, ...args) => spawnSync(command, args, { encoding: 'utf8' }).stdout ?? ''

const hasCommand = (name) =>
  (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, name)))

/** Either `{ packages }` to install now, or the `{ advice }` to give. */
export function installPlan(needs, { manager, isRoot, hasTime64Names }) {
  const table = packageManagers[manager ?? 'apt-get']
  const packages = needs
    .flatMap((need) => table[need])
    // From Debian 13 and Ubuntu 24.04 on, the old name is ambiguous and apt refuses it.
    .map((name) => (hasTime64Names && name === 'libasound2' ? 'libasound2t64' : name))
  if (manager === 'apt-get' && isRoot) return { packages }
  if (!manager) return { advice: `Install your system's equivalents of Debian's ${packages.join(' ')}` }
  return { advice: `Run: ${isRoot ? '' : 'sudo '}${table.install} ${packages.join(' ')}` }
}

async function install(needs) {
  if (needs.length === 0) return
  const manager = Object.keys(packageManagers).find(hasCommand)
  const isRoot = process.getuid() === 0
  // One unreachable source fails the update, yet the packages may still be had from the others.
  if (manager === 'apt-get' && isRoot) await run('apt-get', ['update', '-qq'], { stdio: outputToStderr })
  const hasTime64Names = outputOf('apt-cache', 'pkgnames', 'libasound2t64') !== ''
  const { packages, advice } = installPlan(needs, { manager, isRoot, hasTime64Names })
  if (!packages) throw new SetupError(`System packages are missing (${needs.join(', ')}). ${advice}`)
  const args = [
    'install',
    '-y',
    '-qq',
    '--no-install-recommends',
    '--no-upgrade',
    '-o',
    'DPkg::Lock::Timeout=300',
    ...packages,
  ]
  await runStep(`Installing ${packages.join(', ')}`, 'apt-get', args, {
    env: { DEBIAN_FRONTEND: 'noninteractive' },
  })
}

export async function ensureLibraries(executable) {
  const missing = () => outputOf('ldd', executable).match(/\S+(?= => not found)/g)
  if (process.platform !== 'linux' || !missing()) return
  await install(['libraries'])
  const remaining = missing()
  if (remaining) throw new SetupError(`${executable} still lacks these libraries: ${remaining.join(', ')}`)
}

const NAMESPACE_RULE = '/proc/sys/kernel/apparmor_restrict_unprivileged_userns'

/** Only advice, because a program may also have a profile that lets it through. */
export function warnOfNamespaceRule() {
  if (process.getuid?.() === 0 || !existsSync(NAMESPACE_RULE)) return
  if (readFileSync(NAMESPACE_RULE, 'utf8').trim() === '0') return
  say(
    "AppArmor restricts user namespaces here, and Chromium's sandbox needs them. If Parley does not start, lift " +
      'the rule until the next boot: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0',
  )
}

export const hasKeychainTools = () => hasCommand('dbus-run-session') && hasCommand('gnome-keyring-daemon')

/** Only a missing display stops the run: most tests need neither Chinese fonts nor a keychain. */
export async function ensureTestPackages({ needsXvfb }) {
  if (process.platform !== 'linux') return
  warnOfNamespaceRule()
  const missing = {
    display: needsXvfb && !hasCommand('Xvfb'),
    fonts: outputOf('fc-list', ':lang=zh-cn') === '',
    keychain: !hasKeychainTools(),
  }
  const needs = Object.keys(missing).filter((need) => missing[need])
  await install(needs).catch((error) => {
    if (missing.display) throw error
    say(error.message)
  })
}

import type { Handlers } from '@shared/ipc/call'
import type { installCalls } from '@shared/ipc/install'
import type { createInstaller } from '../install/installer'
import type { InstallPorts } from '../install/ports'

interface Ports extends InstallPorts {
  chooseOpenPath(options: { kind: 'file' | 'folder' }): Promise<string | undefined>
}

export function installHandlers(ports: Ports): Handlers<typeof installCalls> {
  let loading: Promise<ReturnType<typeof createInstaller>> | undefined
  const load = () =>
    (loading ??= import('../install/installer').then((module) => module.createInstaller(ports)))
  return {
    'install.open': async (source) => (await load()).open(source),
    'install.close': async () => (await load()).close(),
    'install.preview': async ({ id, answers }) => (await load()).preview(id, answers),
    'install.confirm': async ({ id, answers, name }) => (await load()).confirm(id, answers, name),
    'install.list': async () => (await load()).list(),
    'install.uninstall': async (name) => (await load()).uninstall(name),
    'install.tidy': async () => (await load()).tidy(),
    'install.choosePath': (kind) => ports.chooseOpenPath({ kind }),
    'registry.search': async ({ address, query, cursor }) => (await load()).search(address, query, cursor),
    'registry.findNewer': async (name) => (await load()).findNewer(name),
  }
}

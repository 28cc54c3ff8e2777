import type { Handlers } from '@shared/ipc/call'
import type { signInCalls } from '@shared/ipc/sign-in'
import type { SignIns } from '../mcp/oauth/sign-ins'
import type { Servers } from '../mcp/servers'

interface Ports {
  servers: Servers
  signIns: SignIns
}

export function signInHandlers({ servers, signIns }: Ports): Handlers<typeof signInCalls> {
  async function accountOf(name: string) {
    const server = servers.get(name)
    return server && signIns.find(server.entry)
  }

  return {
    async 'signIn.status'(name) {
      // An entry or a file that cannot be read also stops the server, whose diagnosis says why.
      const status = accountOf(name).then((account) => account?.status())
      return (await status.catch(() => undefined)) ?? { stage: 'none' }
    },
    async 'signIn.start'(name) {
      const account = await accountOf(name)
      if (!(await account?.signIn())) return
      // One that runs takes up the new token by itself, and keeps its calls.
      const server = servers.get(name)
      if (server?.view.state.kind !== 'ready') server?.restart()
    },
    'signIn.cancel': async (name) => (await accountOf(name))?.cancel(),
    async 'signIn.signOut'(name) {
      await (await accountOf(name))?.signOut()
      servers.get(name)?.restart()
    },
  }
}

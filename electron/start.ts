import { join } from 'node:path'
import { startCalls } from '@shared/ipc/recovery'
import { toProblem, type Problem } from '@shared/problem'
import { createDispatch, type Dispatch } from './calls/dispatch'
import { openSettingsFile } from './config/settings-file'
import { createHost, type Host, type HostPorts } from './host'
import { storageFault } from './store/storage-fault'

interface Ports extends HostPorts {
  /** Why nothing can be written to the data folder, if that is known already. */
  folderFault?: unknown
  restart(): void
}

export interface Started {
  /** Never settles if the host cannot be opened. The window then shows why. */
  host: Promise<Host>
  call: Dispatch
}

/** Opens the host for the window, after repairing a damaged database if it must. */
export function startHost(ports: Ports): Started {
  const { promise: host, resolve: onOpen } = Promise.withResolvers<Host>()

  function explain(error: unknown): Problem {
    ports.log(`Parley cannot start: ${String(error)}`)
    return toProblem(storageFault(error, ports.home))
  }

  async function open(): Promise<undefined> {
    if (ports.folderFault) throw ports.folderFault
    const created = createHost(ports)
    try {
      created.restore()
    } catch (error) {
      await created.close()
      throw error
    }
    onOpen(created)
  }

  async function repair() {
    await (await import('./store/repair')).repairDatabase(join(ports.home, 'parley.db'))
    return open()
  }

  const needsRepair = (problem?: Problem) => problem?.code === 'database-damaged'
  const first = open().catch(explain)
  const last = first.then((problem) => (needsRepair(problem) ? repair().catch(explain) : problem))

  function readSettings() {
    const file = openSettingsFile(join(ports.home, 'settings.json'), ports.systemLanguage, () => {})
    file.close()
    return file.view
  }

  const callStart = createDispatch(
    startCalls,
    {
      async 'start.obstacle'({ waitsForRepair }) {
        if (!waitsForRepair && needsRepair(await first)) return { settings: readSettings() }
        const problem = await last
        return problem && { problem, settings: readSettings() }
      },
      'start.again': ports.restart,
    },
    (error) => ports.log(String(error)),
  )

  return {
    host,
    call: async (name, input) =>
      (Object.hasOwn(startCalls, String(name)) ? callStart : (await host).call)(name, input),
  }
}

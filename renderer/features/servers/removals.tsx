import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import { serversText } from '@shared/text/servers'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useText } from '../../app/text'
import { attempt } from '../../app/toasts'
import { Button } from '../../ui/button'

/** Removals that can still be undone. Like the main process's record of them, they last until quit. */
const useRemovals = create<{ removals: { id: string; name: string }[] }>()(
  persist((): { removals: { id: string; name: string }[] } => ({ removals: [] }), {
    name: 'removals',
    storage: createJSONStorage(() => sessionStorage),
  }),
)

export async function removeServer(name: string) {
  const id = await call('servers.remove', name)
  useRemovals.setState(({ removals }) => ({ removals: [...removals, { id, name }] }))
  goTo('servers')
}

/** Deletes what removed servers have left behind. With `id`, that removal can no longer be undone. */
export async function tidy(id?: string) {
  await call('servers.tidy', id)
  await call('install.tidy')
}

async function settle(how: Promise<unknown>, id: string) {
  await how
  useRemovals.setState(({ removals }) => ({ removals: removals.filter((removal) => removal.id !== id) }))
}

export function Removals() {
  const t = useText(serversText)
  return useRemovals(({ removals }) => removals).map(({ id, name }) => (
    <div key={id} role="status" className="flex items-center gap-1 rounded-lg bg-hover py-1.5 pr-1.5 pl-3">
      <p className="min-w-0 flex-1 truncate">{t('removed', { name })}</p>
      <Button onClick={() => attempt(settle(call('servers.undoRemoval', id), id))}>{t('undo')}</Button>
      <Button look="quiet" onClick={() => attempt(settle(tidy(id), id))}>
        {t('dismiss')}
      </Button>
    </div>
  ))
}

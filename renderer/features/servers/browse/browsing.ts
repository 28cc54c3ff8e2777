import { create } from 'zustand'
import { goTo, usePlace } from '../../../app/navigation'

/** The tab of the Browse view, while that view is in place of the list of servers. */
export const useBrowsing = create<{ tab?: string }>(() => ({}))

usePlace.subscribe(() => useBrowsing.setState({ tab: undefined }))

export function browse(tab = 'builtIn') {
  goTo('servers')
  useBrowsing.setState({ tab })
}

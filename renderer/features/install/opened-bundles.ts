import { useEffect } from 'react'
import { goTo } from '../../app/navigation'
import { useApp } from '../../app/state'
import { beginInstall, useInstalling } from './installing'

const RETRY_TIME = 250

/** A bundle waits for any dialog: it must neither lose what is typed there nor take the place of what is being approved. */
function offerNext() {
  const isBusy = useInstalling.getState().attempt || document.querySelector('dialog:modal')
  if (isBusy || !useApp.getState().openedBundles?.length) return
  goTo('servers')
  void beginInstall({ from: 'opened' })
}

/** Offers, one after another, the bundles that the system has asked Parley to open. */
export function OpenedBundles() {
  useEffect(() => {
    offerNext()
    const timer = setInterval(offerNext, RETRY_TIME)
    return () => clearInterval(timer)
  }, [])
  return null
}

import { useEffect, useState, useSyncExternalStore } from 'react'
import { useApp } from '../../app/state'

const darkSystem = () => matchMedia('(prefers-color-scheme: dark)')

function onSystemTheme(listener: () => void) {
  const query = darkSystem()
  query.addEventListener('change', listener)
  return () => query.removeEventListener('change', listener)
}

const noSubscription = () => () => {}

/** Mermaid source as an image, or the reason why it is none. */
export function useDiagram(source: string | undefined) {
  const theme = useApp(({ settings }) => settings.theme ?? 'system')
  const isDark = useSyncExternalStore(source ? onSystemTheme : noSubscription, () =>
    source && theme === 'system' ? darkSystem().matches : theme === 'dark',
  )
  const [drawn, setDrawn] = useState<{ source: string; image?: string; error?: string }>()

  useEffect(() => {
    if (!source) return undefined
    let isCurrent = true
    void import('./diagram')
      .then(async ({ drawDiagram }) => ({ image: await drawDiagram(source, isDark) }))
      .catch((error: unknown) => ({ error: error instanceof Error ? error.message : String(error) }))
      .then((outcome) => isCurrent && setDrawn({ source, ...outcome }))
    return () => void (isCurrent = false)
  }, [source, isDark])

  return drawn?.source === source ? drawn : undefined
}

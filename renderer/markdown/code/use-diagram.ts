import { useEffect, useState, useSyncExternalStore } from 'react'
import { useApp } from '../../app/state'
import { drawDiagram } from './diagram'
import type { Diagram } from './diagram-worker'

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
  const [drawn, setDrawn] = useState<Diagram & { source: string }>()

  useEffect(() => {
    if (!source) return undefined
    let isCurrent = true
    // The colours of the code block that frames it.
    const look = isDark
      ? ({ theme: 'dark', background: '#141518' } as const)
      : ({ theme: 'default', background: '#f4f5f7' } as const)
    void drawDiagram({ source, ...look }).then((diagram) => isCurrent && setDrawn({ source, ...diagram }))
    return () => void (isCurrent = false)
  }, [source, isDark])

  return drawn?.source === source ? drawn : undefined
}

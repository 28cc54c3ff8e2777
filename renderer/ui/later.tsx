import { useEffect, type ComponentType } from 'react'
import { create } from 'zustand'

/**
 * A component whose code loads on first use, or on `preload`. React's own `lazy` keeps its fallback up for 300 ms,
 * however soon the code arrives.
 */
export function later<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Fallback?: ComponentType<Props>,
) {
  const useLoaded = create<{ Component?: ComponentType<Props>; error?: unknown }>(() => ({}))
  let loading: Promise<void> | undefined

  function preload() {
    loading ??= load().then(
      (Component) => useLoaded.setState({ Component }),
      (error: unknown) => useLoaded.setState({ error }),
    )
  }

  function Later(props: Props) {
    const { Component = Fallback, error } = useLoaded()
    useEffect(preload, [])
    if (error) throw error
    return Component ? <Component {...props} /> : null
  }

  return Object.assign(Later, { preload })
}

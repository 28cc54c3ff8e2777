import { useLayoutEffect } from 'react'
import { useApp } from './state'
import { useLanguage } from './text'

/** Gives the page its language and theme. */
export function useAppearance() {
  const language = useLanguage()
  const theme = useApp((state) => state.settings.theme ?? 'system')
  useLayoutEffect(() => {
    document.documentElement.lang = language
    document.documentElement.dataset.theme = theme
  }, [language, theme])
}

import type { Surroundings } from '@shared/ipc/mcp-apps'

export const TALLEST = 720

/** The extension's names for colours, and the theme's. */
const COLOURS = {
  background: {
    ...{ primary: 'raised', secondary: 'sunken', tertiary: 'line', inverse: 'ink', ghost: 'hover' },
    ...{
      info: 'accent-soft',
      danger: 'bad-soft',
      success: 'good-soft',
      warning: 'warn-soft',
      disabled: 'sunken',
    },
  },
  text: {
    ...{ primary: 'ink', secondary: 'muted', tertiary: 'muted', inverse: 'page', ghost: 'muted' },
    ...{ info: 'link', danger: 'bad', success: 'good', warning: 'warn', disabled: 'muted' },
  },
  border: {
    ...{ primary: 'edge', secondary: 'line', tertiary: 'line', inverse: 'ink', ghost: 'hover' },
    ...{ info: 'link', danger: 'bad', success: 'good', warning: 'warn', disabled: 'line' },
  },
  ring: {
    primary: 'accent',
    secondary: 'edge',
    inverse: 'page',
    info: 'link',
    danger: 'bad',
    success: 'good',
    warning: 'warn',
  },
}

export const systemIsDark = matchMedia('(prefers-color-scheme: dark)')

/** Resolved here, because `light-dark()` would follow whatever scheme the app's own page has. */
function themeVariables(): Record<string, string> {
  const probe = document.body.appendChild(document.createElement('span'))
  const style = getComputedStyle(probe)
  const colours = Object.entries(COLOURS).flatMap(([use, names]) =>
    Object.entries(names).map(([name, ours]) => {
      probe.style.color = `var(--color-${ours})`
      return [`--color-${use}-${name}`, style.color] as const
    }),
  )
  const fonts = ['--font-sans', '--font-mono'].map((name) => [name, style.getPropertyValue(name)] as const)
  probe.remove()
  return Object.fromEntries([...colours, ...fonts])
}

/** What an app is told of the window, read from the page as it now stands. */
export function surroundingsOf(holder: HTMLElement): Surroundings {
  const { lang, dataset } = document.documentElement
  const { clientWidth: width, clientHeight: height } = holder
  const isDark = dataset.theme === 'system' ? systemIsDark.matches : dataset.theme === 'dark'
  const isFull = holder.closest(':popover-open') !== null
  return {
    theme: isDark ? 'dark' : 'light',
    locale: lang,
    displayMode: isFull ? 'fullscreen' : 'inline',
    containerDimensions: isFull ? { width, height } : { width, maxHeight: TALLEST },
    variables: themeVariables(),
  }
}

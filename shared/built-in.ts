/** `parley:example` runs the bundled server `example` on the app's own Node. */
export const BUNDLED_COMMAND_PREFIX = 'parley:'

export const searchProviderIds = ['tavily', 'bocha', 'searxng'] as const

export type SearchProviderId = (typeof searchProviderIds)[number]

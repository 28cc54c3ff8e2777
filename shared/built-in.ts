export const searchProviderIds = ['tavily', 'bocha', 'searxng'] as const

export type SearchProviderId = (typeof searchProviderIds)[number]

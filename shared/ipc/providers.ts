export const providerCalls = {}

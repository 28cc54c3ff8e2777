export const builtInCalls = {}

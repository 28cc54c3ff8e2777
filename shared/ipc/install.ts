export const installCalls = {}
